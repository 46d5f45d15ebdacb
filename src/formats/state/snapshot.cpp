#include "formats/state/snapshot.hpp"

#include <fmt/core.h>

#include "formats/set/addresses.hpp"
#include "formats/set/set_writer.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

Node numbersNode(const std::vector<double>& numbers) {
    Node node = Node::list(true);
    for (const double number : numbers) node.items.push_back(Node::plain(fmt::format("{}", number)));
    return node;
}

std::vector<double> readNumbers(Reader& reader, const Node* list, std::size_t atLeast) {
    std::vector<double> numbers;
    for (const Node& item : Reader::items(list)) numbers.push_back(reader.number(&item, {-1e14, 1e14}).value_or(0));
    numbers.resize(std::max(numbers.size(), atLeast));
    return numbers;
}

}  // namespace

Snapshot snapshotOf(const Show& show, const Path& path) {
    Snapshot snapshot{path,
                      {show.describe(false), {}, {}, {}},
                      show.progress(),
                      show.currentSettings([](const Spec& spec) { return spec.role == Role::Transient; })};
    std::erase_if(snapshot.surface, [](const Setting& setting) { return setting.value == Value(0.0); });
    return snapshot;
}

Show resumed(const Snapshot& snapshot) {
    ShowDescription description = snapshot.set.show;
    description.settings.insert(description.settings.end(), snapshot.surface.begin(), snapshot.surface.end());
    Show show(std::move(description));
    show.resume(snapshot.progress);
    return show;
}

std::string snapshotText(const Snapshot& snapshot) {
    const Progress& progress = snapshot.progress;
    Node layers = Node::list();
    for (const Progress::OfLayer& layer : progress.layers)
        layers.items.push_back(
            numbersNode({layer.time, static_cast<double>(layer.position), layer.held, layer.clipSeconds}));
    Node root = Node::map();
    root.add("version", "1");
    root.add("path", snapshot.path.string());
    root.add("progress",
             numbersNode({progress.beat, progress.flown, progress.distanceFlown, progress.scene, progress.selection}));
    root.add("layer_progress", layers);
    root.add("phases", numbersNode(progress.phases));
    root.add("surface", settingsNode(snapshot.surface));
    root.add("set", setNode(snapshot.set, ""));
    return yaml::write(root) + "\n";
}

std::optional<Snapshot> readSnapshot(const std::string& text, const Path& file, Diagnostics& diagnostics) {
    Reader reader(file, diagnostics);
    const std::optional<Node> root = reader.parse(text);
    if (!root) return std::nullopt;
    if (!reader.expectNamed(root->find("set"), "`set`")) {
        reader.error(*root, "this holds no show");
        return std::nullopt;
    }
    Snapshot snapshot{reader.text(root->find("path")).value_or(""), readSet(reader, *root->find("set"), false), {}, {}};
    const std::vector<double> overall = readNumbers(reader, root->find("progress"), 5);
    snapshot.progress = {
        overall[0], overall[1], overall[2], overall[3], overall[4], {}, readNumbers(reader, root->find("phases"), 0)};
    for (const Node& layer : Reader::items(root->find("layer_progress"))) {
        const std::vector<double> numbers = readNumbers(reader, &layer, 4);
        snapshot.progress.layers.push_back({numbers[0], static_cast<std::int64_t>(numbers[1]), numbers[2], numbers[3]});
    }
    if (const Node* surface = root->find("surface"); reader.expectNamed(surface, "`surface`")) {
        for (std::size_t at = 0; at < surface->items.size(); ++at)
            snapshot.surface.push_back({surface->keys[at].text, surface->items[at].text});
    }
    return diagnostics.hasErrors() ? std::nullopt : std::optional(std::move(snapshot));
}

}  // namespace pvj

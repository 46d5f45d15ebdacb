#include "formats/set/set_writer.hpp"

#include <map>

#include "base/text.hpp"
#include "formats/mapping/binding_writer.hpp"
#include "formats/set/motion.hpp"
#include "params/global_table.hpp"
#include "params/layer_table.hpp"
#include "params/modulator_table.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

class SetWriter {
public:
    SetWriter(const SetFile& set, const Path& folder) : set_(set), folder_(folder) {
        for (const Setting& setting : set.show.settings) values_[setting.address] = setting.value;
    }

    Node write() const {
        const ShowDescription& show = set_.show;
        Node root = Node::map();
        const auto addIfAny = [&root](const std::string& key, const Node& node) {
            if (!node.items.empty()) root.add(key, node);
        };
        root.add("version", "1");
        if (show.seed) root.add("seed", std::to_string(static_cast<std::int64_t>(*show.seed)));
        for (const std::string& section : globalSections())
            addIfAny(section, withValues(Node::map(true), kGlobalTable, "/" + section + "/"));
        Node playlists = Node::map();
        for (const PlaylistDescription& playlist : show.playlists) playlists.add(playlist.name, playlistNode(playlist));
        addIfAny("playlists", playlists);
        Node layers = Node::list();
        for (const LayerDescription& layer : show.layers) layers.items.push_back(layerNode(layer));
        root.add("layers", layers);
        Node modulators = Node::map();
        for (const ModulatorDescription& modulator : show.modulators)
            modulators.add(modulator.name, modulatorNode(modulator));
        addIfAny("modulators", modulators);
        addIfAny("scenes", scenesNode(show.scenes));
        Node mappings = Node::list(true);
        for (const Path& file : set_.mappingFiles)
            mappings.items.push_back(Node::plain(
                file.parent_path() == dataFolder() / "mappings" ? file.stem().string() : pathText(file, "./")));
        addIfAny("mappings", mappings);
        Node bindings = Node::list();
        for (const Binding& binding : set_.bindings) bindings.items.push_back(bindingNode(binding));
        addIfAny("bindings", bindings);
        return root;
    }

private:
    std::string pathText(const Path& path, const std::string& lead = "") const {
        const std::string relative = path.lexically_relative(folder_);
        return folder_.empty() || relative.empty() || relative.starts_with("../..") ? path.string() : lead + relative;
    }

    Node withValues(Node node, std::span<const Spec> table, const std::string& prefix) const {
        for (const Spec& spec : table) {
            const bool isGlobal = spec.name.starts_with('/');
            const std::string address = isGlobal ? std::string(spec.name) : prefix + std::string(spec.name);
            const auto found = values_.find(address);
            if (found == values_.end() || !address.starts_with(prefix) || !isWritable(spec)) continue;
            const std::string text = toText(spec, found->second);
            // A modulator's shape and unit say what it is, and the unit's default depends on the shape.
            const bool isTelling =
                table.data() == kModulatorTable.data() && (spec.name == "shape" || spec.name == "unit");
            if (isTelling || (text != defaultText(spec) && found->second != Value("auto")) || (spec.name == "playlist"))
                node.add(address.substr(prefix.size()), text);
        }
        return node;
    }

    Node playlistNode(const PlaylistDescription& playlist) const {
        Node items = Node::list(true);
        for (const std::string& source : playlist.sources) items.items.push_back(Node::plain(pathText(source)));
        Node node = Node::map();
        node.add("items", items);
        if (playlist.order != PlayOrder::Listed)
            node.add("order", split(kPlayOrderNames, ' ')[static_cast<std::size_t>(playlist.order)]);
        if (playlist.hold) node.add("hold", toText(*playlist.hold));
        node.add("fade", toText(playlist.fade));
        return node;
    }

    Node layerNode(const LayerDescription& layer) const {
        Node node = Node::map();
        node.add("name", layer.name);
        if (!values_.contains("/layer/" + layer.name + "/playlist")) node.add("image", pathText(layer.image));
        return withValues(node, kLayerTable, "/layer/" + layer.name + "/");
    }

    Node modulatorNode(const ModulatorDescription& modulator) const {
        Node targets = Node::list(true);
        for (const std::string& target : modulator.targets) targets.items.push_back(Node::plain(target));
        Node node = Node::map(true);
        node.add("to", targets.items.size() == 1 ? targets.items[0] : targets);
        return withValues(node, kModulatorTable, "/mod/" + modulator.name + "/");
    }

    const SetFile& set_;
    const Path& folder_;
    std::map<std::string, Value> values_;
};

}  // namespace

Node setNode(const SetFile& set, const Path& folder) {
    return SetWriter(set, folder).write();
}

std::string setText(const SetFile& set, const Path& folder) {
    const Node root = setNode(set, folder);
    std::string text;
    for (std::size_t at = 0; at < root.items.size(); ++at) {
        Node section = Node::map();
        section.add(root.keys[at].text, root.items[at]);
        const bool standsApart = !root.items[at].items.empty() && !root.items[at].oneLine;
        text += (standsApart ? "\n" : "") + yaml::write(section) + "\n";
    }
    return text;
}

}  // namespace pvj

#include "formats/legacy/version_1.hpp"

#include "formats/set/set_file.hpp"
#include "show/layers/playlist.hpp"
#include "show/show.hpp"

namespace pvj::legacy {
namespace {

/// Padded with zeros to `count`.
std::vector<double> readNumbers(Reader& reader, const yaml::Node* list, std::size_t count) {
    std::vector<double> numbers;
    for (const yaml::Node& item : Reader::items(list))
        numbers.push_back(reader.number(&item, {-1e14, 1e14}).value_or(0));
    numbers.resize(count);
    return numbers;
}

/// The name of the thing whose number, from 1, is given. Empty if there is none.
template <typename Named>
std::string nameAtNumber(const std::vector<Named>& things, double number) {
    const bool isThere = number >= 1 && number <= static_cast<double>(things.size());
    return isThere ? things[static_cast<std::size_t>(number) - 1].name : "";
}

/// `progress` is the beat, the copies flown through, the distance flown, the active scene and the selected slot.
void readProgress(Reader& reader, const yaml::Node& root, ShowState& state) {
    LookState& look = state.live.look;
    const Set& set = *look.set;
    const std::vector<double> progress = readNumbers(reader, root.find("progress"), 5);
    state.clock.beat = state.clock.music.beat = progress[0];
    look.flight = {.copiesPassed = {progress[1]}, .distanceFlown = progress[2]};
    state.live.scenes.active = nameAtNumber(set.scenes, progress[3]);
    look.selectedLayer = nameAtNumber(set.own.layers, progress[4]);
    const std::vector<double> phases = readNumbers(reader, root.find("phases"), set.own.modulators.size());
    for (std::size_t index = 0; index < phases.size(); ++index)
        look.modulators[set.own.modulators[index].name].phase.cycles = phases[index];
}

/// Each entry of `layer_progress` is a layer's time, its position, the seconds held there and those of its clip.
void readLayerProgress(Reader& reader, const yaml::Node& root, const Show& show, ShowState& state) {
    const std::span<const yaml::Node> entries = Reader::items(root.find("layer_progress"));
    const std::vector<LayerDescription>& layers = show.set()->own.layers;
    for (std::size_t index = 0; index < std::min(entries.size(), layers.size()); ++index) {
        const std::string& name = layers[index].name;
        const std::vector<double> numbers = readNumbers(reader, &entries[index], 4);
        Layer::State& layer = state.live.look.layers[name];
        layer.time = numbers[0];
        layer.track.position = static_cast<std::int64_t>(numbers[1]);
        layer.track.heldSeconds = numbers[2];
        const RunningParts& parts = show.partsWithLayer(Side::Live, name);
        const PlaylistDescription& playlist = parts.playlistOf(parts.layerNamed(name).value());
        if (playlist.sources->empty()) continue;
        const SourceSpec& source = sourceAt(playlist, show.set()->seed.value_or(0), layer.track.position);
        layer.track.playheads[source] = {.seconds = numbers[3], .startBeat = std::round(state.clock.beat)};
    }
}

}  // namespace

std::optional<Version1State> readVersion1State(const std::string& text, const Path& file, Diagnostics& diagnostics) {
    Reader reader(file, diagnostics, yaml::kOwnFileLimits);
    const std::optional<yaml::Node> root = reader.parse(text);
    if (!root) return std::nullopt;
    if (!reader.expectNamed(root->find("set"), "`set`")) {
        reader.error(*root, "this holds no show");
        return std::nullopt;
    }
    SetWithValues description =
        readSet(reader, *root->find("set"), {.storedScenes = SetOptions::StoredScenes::Inline}).show;
    if (const yaml::Node* transient = root->find("surface"); reader.expectNamed(transient, "`surface`")) {
        for (std::size_t at = 0; at < transient->items.size(); ++at)
            description.settings.push_back({transient->keys[at].text, transient->items[at].text});
    }
    if (diagnostics.hasErrors()) return std::nullopt;

    const Show show(description);
    Version1State read{.setPath = reader.text(root->find("path")).value_or(""), .state = show.capture()};
    readProgress(reader, *root, read.state);
    readLayerProgress(reader, *root, show, read.state);
    if (diagnostics.hasErrors()) return std::nullopt;
    return read;
}

}  // namespace pvj::legacy

#include "base/files.hpp"
#include "show/edits/each_edit.hpp"

namespace pvj::edits {
namespace {

struct LayerSetting {
    LayerKey key;
    Value value;
};

void setValues(SetWithValues& set, const std::string& layer, std::initializer_list<LayerSetting> values) {
    for (const auto& [key, value] : values) set.settings.push_back({Address::ofLayer(layer, key).text(), value});
}

void makeTunnel(SetWithValues& set, const std::string& layer) {
    setValues(set, layer,
              {{"copies", 9.0},
               {"wrap", 1.0},
               {"item_step", 1.0},
               {"invert", 1.0},
               {"shape", "circle"},
               {"scale", 1.3},
               {"size", 0.62},
               {"rotation_step", 7.0},
               {"shadow", 0.6},
               {"glow", 0.7},
               {"glow_auto", 1.0},
               {"fog_density", 0.0}});
    if (runningPartsOf(set).store().number("/camera/fly") != 0) return;
    set.settings.push_back({std::string(GlobalKey("/camera/fly").name()), 0.5});
    set.settings.push_back({std::string(GlobalKey("/camera/fly_unit").name()), "bars"});
}

void applyPreset(SetWithValues& set, const std::string& layer, LayerPreset preset) {
    switch (preset) {
        // Small enough to show its fog, and the layers behind it.
        case LayerPreset::Portal:
            setValues(set, layer, {{"scale", set.own.layers.size() == 1 && set.looks.empty() ? 0.75 : 0.5}});
            break;
        case LayerPreset::Tunnel: makeTunnel(set, layer); break;
        case LayerPreset::Gallery:
            setValues(set, layer,
                      {{"copies", 5.0},
                       {"item_step", 1.0},
                       {"aspect", 1.2},
                       {"scale", 0.68},
                       {"x", -0.95},
                       {"x_step", 1.2},
                       {"depth_ratio", 1.3},
                       {"size", 0.88},
                       {"wobble", 0.2},
                       {"shadow", 0.5},
                       {"fog_density", 0.0},
                       {"clean_edge", 1.0}});
            break;
        case LayerPreset::FullScreen: setValues(set, layer, {{"shape", "none"}}); break;
        case LayerPreset::Logo:
            setValues(set, layer,
                      {{"shape", "none"},
                       {"fit", "contain"},
                       {"overlay", 1.0},
                       {"aspect", 2.5},
                       {"scale", 0.15},
                       {"anchor", "bottom_right"}});
            break;
    }
}

/// Adds it to the set's own, after all others, and returns the name that it got.
std::string addLayer(SetWithValues& set, LayerDescription layer) {
    const std::vector<LayerDescription> all = allParts(set).layers;
    requireRoom(all.size() + 1, kMaxLayers, "layers");
    giveFreshName(layer, all, std::string(shownName(layer)));
    layer.identity = freshIdentity(layer.name, all);
    layer.place = nextPlace(all);
    return set.own.layers.emplace_back(std::move(layer)).name;
}

/// A layer on the act keeps a pace of its own if the act has none, or its picture would never change.
void addLayerOnAct(SetWithValues& set, LayerPreset preset) {
    const PlaylistDescription* ofAct = playlistOfAct(set, "");
    if (ofAct == nullptr) throw Refusal("the set has no act yet");
    const bool hasPace = ofAct->hold.has_value();
    const std::string name = addLayer(set, {.name = nameOf(preset, "portal tunnel gallery screen logo")});
    setValues(set, name, {{"playlist", std::string(kPlaylistOfAct)}});
    if (!hasPace) setValues(set, name, {{"hold_beats", 16.0}, {"fade_beats", 4.0}});
    applyPreset(set, name, preset);
}

double numberOf(const SetWithValues& set, const std::string& layer, LayerKey key) {
    const ParameterStore store = runningPartsOf(set).store();
    const std::optional<Target> target = store.resolve(Address::ofLayer(layer, key).text());
    return target ? store.number(*target) : 0;
}

}  // namespace

LayerDescription& layerNamed(SetWithValues& set, const std::string& name) {
    const Look* owner = set.lookOwning({Section::Layer, name});
    Look& look = owner != nullptr ? set.looks[static_cast<std::size_t>(owner - set.looks.data())] : set.own;
    return look.layers[requireNamed(look.layers, "layer", name)];
}

void apply(SetWithValues& set, const AddLayer& addition) {
    if (addition.item.empty()) return addLayerOnAct(set, addition.preset);
    if (addition.files.empty()) throw Refusal("there are no pictures in " + addition.item);
    const std::string name = addLayer(set, {.name = Path(addition.item).stem()});
    LayerDescription& layer = set.own.layers.back();
    // With a playlist, even of one, a layer has the shape of the output.
    const bool fillsOutput = addition.preset == LayerPreset::FullScreen || addition.preset == LayerPreset::Tunnel;
    std::vector<std::string> items = addition.otherItems;
    items.insert(items.begin(), addition.item);
    const SourceSpec source = SourceSpec::fromPath(addition.item);
    if (addition.files == std::vector{addition.item} && (!fillsOutput || source.isShader())) {
        layer.image = source;
        if (source.isShader()) layer.generator.file = addition.item;
    } else {
        setValues(set, name, {{"playlist", playlistOfItems(set, items, addition.files).name}});
    }
    applyPreset(set, name, addition.preset);
}

void apply(SetWithValues& set, const AddTextLayer& addition) {
    const std::string name = addLayer(set, {.name = "title", .image = SourceSpec::ofText("")});
    setValues(set, name, {{"text", addition.text}, {"shape", "none"}, {"overlay", 1.0}, {"scale", 0.25}});
}

void apply(SetWithValues& set, const ShowInLayer& choice) {
    const auto& [items, files] = choice.media;
    LayerDescription& layer = layerNamed(set, choice.layer);
    if (files.empty()) throw Refusal("there are no pictures in that");
    setValues(set, choice.layer, {{"text", ""}, {"item", 1.0}});
    if (items.size() > 1 || files != items)
        return setValues(set, choice.layer, {{"playlist", playlistOfItems(set, items, files).name}});

    const std::string playlist = Address::ofLayer(choice.layer, "playlist").text();
    std::erase_if(set.settings, [&playlist](const Setting& setting) { return setting.address == playlist; });
    layer.image = SourceSpec::fromPath(files.front());
    const std::string generator = layer.image->isShader() ? files.front() : "";
    if (layer.generator.file == generator) return;
    layer.generator = {.file = generator};
    forgetAddresses(set, ShaderPlace::ofGenerator(choice.layer).prefix);
}

void apply(SetWithValues& set, const SetMask& choice) {
    const double shape = numberOf(set, choice.layer, "shape");
    LayerDescription& layer = layerNamed(set, choice.layer);
    if (!choice.file.empty()) layer.mask = SourceSpec::fromPath(choice.file);
    setValues(set, choice.layer, {{"shape", "mask"}, {"mask_text", choice.word}});
    if (static_cast<WindowShape>(shape) == WindowShape::Mask) return;
    // A box's tears and fog are wider than a logo's strokes, and would leave nothing to read.
    setValues(
        set, choice.layer,
        {{"wobble", 0.03}, {"inner_fade", -0.006}, {"outer_fade", 0.006}, {"fog_density", 0.0}, {"clean_edge", 1.0}});
}

void apply(SetWithValues& set, const DuplicateLayer& duplication) {
    const std::string copy = addLayer(set, layerNamed(set, duplication.name));
    for (Setting setting : std::vector(set.settings)) {
        Address address = Address::parse(setting.address);
        if (!address.belongsTo(Section::Layer, duplication.name)) continue;
        address.owner = copy;
        set.settings.push_back({address.text(), std::move(setting.value)});
    }
    // A little to the side, or nothing would seem to have happened.
    constexpr double kSideStep = 0.3;
    setValues(set, copy, {{"x", numberOf(set, duplication.name, "x") + kSideStep}});
}

void apply(SetWithValues& set, const RemoveLayer& removal) {
    requireNamed(allParts(set).layers, "layer", removal.name);
    forEachLook(set, [&](Look& look) {
        std::erase_if(look.layers, [&](const auto& layer) { return layer.name == removal.name; });
    });
    forgetAddresses(set, Address::prefixOf(Section::Layer, removal.name));
}

void apply(SetWithValues& set, const RenameLayer& renaming) {
    const std::vector<LayerDescription> all = allParts(set).layers;
    requireNamed(all, "layer", renaming.name);
    requireNewName(namesOf(all), renaming.name, renaming.newName);
    const std::string name = nameInAddress(renaming.newName);
    renameLayer(set, renaming.name, name);
    giveName(layerNamed(set, name), renaming.newName);
}

void apply(SetWithValues& set, const MoveLayer& move) {
    movePart(set, &Look::layers, "layer", move.name, move.places);
}

}  // namespace pvj::edits

#include "base/files.hpp"
#include "base/named.hpp"
#include "show/edits/each_edit.hpp"
#include "show/look.hpp"

namespace pvj::edits {
namespace {

struct LayerSetting {
    LayerKey key;
    Value value;
};

void setValues(ShowDescription& show, const std::string& layer, std::initializer_list<LayerSetting> values) {
    for (const auto& [key, value] : values) show.settings.push_back({Address::ofLayer(layer, key).text(), value});
}

void makeTunnel(ShowDescription& show, const std::string& layer) {
    setValues(show, layer,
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
    if (Look(show).store().number("/camera/fly") != 0) return;
    show.settings.push_back({std::string(GlobalKey("/camera/fly").name()), 0.5});
    show.settings.push_back({std::string(GlobalKey("/camera/fly_unit").name()), "bars"});
}

void applyPreset(ShowDescription& show, const std::string& layer, LayerPreset preset) {
    switch (preset) {
        // Small enough to show its fog, and the layers behind it.
        case LayerPreset::Portal: setValues(show, layer, {{"scale", show.layers.empty() ? 0.75 : 0.5}}); break;
        case LayerPreset::Tunnel: makeTunnel(show, layer); break;
        case LayerPreset::Gallery:
            setValues(show, layer,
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
        case LayerPreset::FullScreen: setValues(show, layer, {{"shape", "none"}}); break;
        case LayerPreset::Logo:
            setValues(show, layer,
                      {{"shape", "none"},
                       {"fit", "contain"},
                       {"overlay", 1.0},
                       {"aspect", 1.5},
                       {"scale", 0.18},
                       {"x", 1.0},
                       {"y", -0.74}});
            break;
    }
}

}  // namespace

void apply(ShowDescription& show, const AddLayer& addition) {
    if (show.layers.size() >= kMaxLayers || addition.files.empty()) return;
    LayerDescription layer{.name = freshName(show.layers, Path(addition.item).stem())};
    // With a playlist, even of one, a layer has the shape of the output.
    const bool fillsOutput = addition.preset == LayerPreset::FullScreen || addition.preset == LayerPreset::Tunnel;
    std::vector<std::string> items = addition.otherItems;
    items.insert(items.begin(), addition.item);
    const SourceSpec source = SourceSpec::fromPath(addition.item);
    if (addition.files == std::vector{addition.item} && (!fillsOutput || source.isShader())) {
        layer.image = source;
        if (source.isShader()) layer.generator.file = addition.item;
    } else if (const PlaylistDescription* playlist = playlistOfItems(show, items, addition.files)) {
        setValues(show, layer.name, {{"playlist", playlist->name}});
    } else {
        return;
    }
    applyPreset(show, layer.name, addition.preset);
    show.layers.push_back(std::move(layer));
}

void apply(ShowDescription& show, const AddTextLayer& addition) {
    if (show.layers.size() >= kMaxLayers) return;
    const std::string name = freshName(show.layers, "title");
    show.layers.push_back({.name = name, .image = SourceSpec::ofText("")});
    setValues(show, name, {{"text", addition.text}, {"shape", "none"}, {"overlay", 1.0}, {"scale", 0.25}});
}

void apply(ShowDescription& show, const SetMask& choice) {
    const std::optional<std::size_t> index = indexNamed(show.layers, choice.layer);
    if (!index) return;
    const Look before(show);
    const double shape = before.store().number(Target{before.layers()[*index].id("shape")});
    show.layers[*index].mask = SourceSpec::fromPath(choice.file);
    setValues(show, choice.layer, {{"shape", "mask"}, {"mask_text", ""}});
    if (static_cast<WindowShape>(shape) == WindowShape::Mask) return;
    // A box's tears and fog are wider than a logo's strokes, and would leave nothing to read.
    setValues(
        show, choice.layer,
        {{"wobble", 0.03}, {"inner_fade", -0.006}, {"outer_fade", 0.006}, {"fog_density", 0.0}, {"clean_edge", 1.0}});
}

void apply(ShowDescription& show, const DuplicateLayer& duplication) {
    const std::optional<std::size_t> index = indexNamed(show.layers, duplication.name);
    if (!index || show.layers.size() >= kMaxLayers) return;
    LayerDescription twin = show.layers[*index];
    twin.look.clear();
    twin.name = freshName(show.layers, twin.name);
    for (Setting setting : std::vector(show.settings)) {
        Address address = Address::parse(setting.address);
        if (!address.belongsTo(Section::Layer, duplication.name)) continue;
        address.owner = twin.name;
        show.settings.push_back({address.text(), std::move(setting.value)});
    }
    // A little to the side, or nothing would seem to have happened.
    constexpr double kSideStep = 0.3;
    const Look original(show);
    const double x = original.store().number(Target{original.layers()[*index].id("x")});
    show.settings.push_back({Address::ofLayer(twin.name, "x").text(), x + kSideStep});
    show.layers.push_back(std::move(twin));
}

void apply(ShowDescription& show, const RemoveLayer& removal) {
    const auto hasName = [&removal](const LayerDescription& layer) { return layer.name == removal.name; };
    if (std::erase_if(show.layers, hasName) > 0) forgetOwner(show, Section::Layer, removal.name);
}

void apply(ShowDescription& show, const RenameLayer& renaming) {
    if (!renameIn(show.layers, renaming.name, renaming.newName)) return;
    renameOwner(show, Section::Layer, renaming.name, renaming.newName);
    for (SceneDescription& scene : show.scenes) {
        auto entry = scene.pictures.extract(renaming.name);
        std::erase_if(scene.pictures,
                      [&renaming](const auto& other) { return sameName(other.first, renaming.newName); });
        if (entry) scene.pictures[renaming.newName] = entry.mapped();
    }
}

void apply(ShowDescription& show, const MoveLayer& move) {
    moveNamed(show.layers, move.name, move.places);
}

}  // namespace pvj::edits

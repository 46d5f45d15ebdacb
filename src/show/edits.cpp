#include "show/edits.hpp"

#include "base/files.hpp"
#include "base/named.hpp"
#include "base/text.hpp"
#include "show/show.hpp"

namespace pvj {
namespace {

void edit(ShowDescription& show, const RemoveModulator& removal);

/// Takes out every mention of the addresses that start so. Stored scenes keep theirs: they also serve the set as its
/// file has it, and an address that is not there does nothing.
void forgetAddresses(ShowDescription& show, const std::string& prefix) {
    const auto isItsAddress = [start = foldCase(prefix)](const std::string& text) {
        return foldCase(text).starts_with(start);
    };
    const auto isItsSetting = [&](const Setting& setting) { return isItsAddress(setting.address); };
    std::erase_if(show.settings, isItsSetting);
    for (SceneDescription& scene : show.scenes) {
        if (scene.stored) continue;
        std::vector<Setting> values = *scene.values;
        if (std::erase_if(values, isItsSetting) > 0) scene.values = std::move(values);
    }
    std::vector<std::string> idle;
    for (ModulatorDescription& modulator : show.modulators) {
        const bool lostTarget = std::erase_if(modulator.targets, isItsAddress) > 0;
        if (lostTarget && modulator.targets.empty()) idle.push_back(modulator.name);
    }
    for (const std::string& modulator : idle) edit(show, RemoveModulator{modulator});
}

void forgetOwner(ShowDescription& show, Section section, const std::string& name) {
    forgetAddresses(show, Address{.section = section, .owner = name}.text());
}

/// The playlist of that one item, which is made if need be. Null at the limit.
const PlaylistDescription* playlistFor(ShowDescription& show, const AddLayer& addition) {
    const auto found = std::ranges::find(show.playlists, std::vector{addition.item}, &PlaylistDescription::items);
    if (found != show.playlists.end()) return &*found;
    if (show.playlists.size() >= kMaxPlaylists) return nullptr;
    show.playlists.push_back({.name = freshName(show.playlists, Path(addition.item).stem()),
                              .items = {addition.item},
                              .sources = playlistSources(addition.files, PlayOrder::Listed),
                              .hold = Duration{8, TimeUnit::Bars},
                              .fade = Duration{1, TimeUnit::Bars}});
    return &show.playlists.back();
}

void edit(ShowDescription& show, const AddLayer& addition) {
    if (show.layers.size() >= kMaxLayers || addition.files.empty()) return;
    LayerDescription layer{.name = freshName(show.layers, Path(addition.item).stem())};
    if (addition.files == std::vector{addition.item}) {
        layer.image = SourceSpec::fromPath(addition.item);
        if (layer.image->isShader()) layer.generator.file = addition.item;
    } else if (const PlaylistDescription* playlist = playlistFor(show, addition)) {
        show.settings.push_back({Address::ofLayer(layer.name, "playlist").text(), playlist->name});
    } else {
        return;
    }
    // Small enough to show its fog, and the layers behind it.
    show.settings.push_back({Address::ofLayer(layer.name, "scale").text(), show.layers.empty() ? 0.75 : 0.5});
    show.layers.push_back(std::move(layer));
}

struct LayerSetting {
    LayerKey key;
    Value value;
};

void setValues(ShowDescription& show, const std::string& layer, std::initializer_list<LayerSetting> values) {
    for (const auto& [key, value] : values) show.settings.push_back({Address::ofLayer(layer, key).text(), value});
}

void edit(ShowDescription& show, const AddTextLayer& addition) {
    if (show.layers.size() >= kMaxLayers) return;
    const std::string name = freshName(show.layers, "title");
    show.layers.push_back({.name = name, .image = SourceSpec::ofText("")});
    setValues(show, name, {{"text", addition.text}, {"shape", "none"}, {"overlay", 1.0}, {"scale", 0.25}});
}

void edit(ShowDescription& show, const SetMask& choice) {
    const std::optional<std::size_t> index = indexNamed(show.layers, choice.layer);
    if (!index) return;
    const Show before(show);
    const double shape = before.store().number(Target{before.layers()[*index].id("shape")});
    show.layers[*index].mask = SourceSpec::fromPath(choice.file);
    setValues(show, choice.layer, {{"shape", "mask"}, {"mask_text", ""}});
    if (static_cast<WindowShape>(shape) == WindowShape::Mask) return;
    // A box's tears and fog are wider than a logo's strokes, and would leave nothing to read.
    setValues(
        show, choice.layer,
        {{"wobble", 0.03}, {"inner_fade", -0.006}, {"outer_fade", 0.006}, {"fog_density", 0.0}, {"clean_edge", 1.0}});
}

void edit(ShowDescription& show, const DuplicateLayer& duplication) {
    const std::optional<std::size_t> index = indexNamed(show.layers, duplication.name);
    if (!index || show.layers.size() >= kMaxLayers) return;
    LayerDescription twin = show.layers[*index];
    twin.name = freshName(show.layers, twin.name);
    for (Setting setting : std::vector(show.settings)) {
        Address address = Address::parse(setting.address);
        if (!address.belongsTo(Section::Layer, duplication.name)) continue;
        address.owner = twin.name;
        show.settings.push_back({address.text(), std::move(setting.value)});
    }
    // A little to the side, or nothing would seem to have happened.
    constexpr double kSideStep = 0.3;
    const Show original(show);
    const double x = original.store().number(Target{original.layers()[*index].id("x")});
    show.settings.push_back({Address::ofLayer(twin.name, "x").text(), x + kSideStep});
    show.layers.push_back(std::move(twin));
}

void edit(ShowDescription& show, const RemoveLayer& removal) {
    const auto hasName = [&removal](const LayerDescription& layer) { return layer.name == removal.name; };
    if (std::erase_if(show.layers, hasName) > 0) forgetOwner(show, Section::Layer, removal.name);
}

void edit(ShowDescription& show, const AddModulator& addition) {
    const std::shared_ptr<const Schema> schema = schemaOf(show);
    const std::optional<ParamId> target = schema->findExact(addition.target);
    if (!target || !canBeModulated(schema->spec(*target)) || show.modulators.size() >= kMaxModulators) return;
    const ParamSpec& shapes = ParamTable::modulator().specs()[ModulatorKey("shape").index];
    const std::string& shape = shapes.choices[static_cast<std::size_t>(addition.shape)];
    const std::string caption = captionOf(schema->spec(*target));
    const std::string name = freshName(show.modulators, caption + "_" + shape);
    show.modulators.push_back({.name = name, .targets = {addition.target}});
    const char* unit = addition.shape == ModulatorShape::Envelope ? "beats" : "bars";
    show.settings.push_back({Address::ofModulator(name, "shape").text(), shape});
    show.settings.push_back({Address::ofModulator(name, "depth").text(), addition.depth});
    show.settings.push_back({Address::ofModulator(name, "unit").text(), unit});
}

void edit(ShowDescription& show, const RemoveModulator& removal) {
    const auto hasName = [&removal](const ModulatorDescription& modulator) { return modulator.name == removal.name; };
    if (std::erase_if(show.modulators, hasName) > 0) forgetOwner(show, Section::Modulator, removal.name);
}

void edit(ShowDescription& show, const SetPlaylistTiming& timing) {
    const std::optional<std::size_t> index = indexNamed(show.playlists, timing.name);
    if (!index) return;
    PlaylistDescription& playlist = show.playlists[*index];
    playlist.hold = timing.hold;
    playlist.fade = timing.fade;
    playlist.order = timing.order;
}

void edit(ShowDescription& show, const SetTransition& choice) {
    const std::optional<std::size_t> index = indexNamed(show.playlists, choice.playlist);
    if (!index || show.playlists[*index].transition.file == choice.file) return;
    show.playlists[*index].transition = {.file = choice.file};
    forgetAddresses(show, ShaderPlace::ofTransition(choice.playlist).prefix);
}

/// Null for a layer that is not there.
std::vector<ShaderUse>* chainOf(ShowDescription& show, const std::string& layer) {
    if (layer.empty()) return &show.effects;
    const std::optional<std::size_t> index = indexNamed(show.layers, layer);
    return index ? &show.layers[*index].effects : nullptr;
}

void edit(ShowDescription& show, const AddEffect& addition) {
    std::vector<ShaderUse>* chain = chainOf(show, addition.layer);
    if (chain == nullptr || chain->size() >= kMaxEffects) return;
    chain->push_back({.name = freshName(*chain, Path(addition.file).stem()), .file = addition.file});
}

void edit(ShowDescription& show, const RemoveEffect& removal) {
    std::vector<ShaderUse>* chain = chainOf(show, removal.layer);
    const auto hasName = [&removal](const ShaderUse& effect) { return effect.name == removal.name; };
    if (chain != nullptr && std::erase_if(*chain, hasName) > 0)
        forgetAddresses(show, ShaderPlace::ofEffect(removal.layer, removal.name).prefix);
}

void edit(ShowDescription& show, const MoveEffect& move) {
    std::vector<ShaderUse>* chain = chainOf(show, move.layer);
    const std::optional<std::size_t> from = chain != nullptr ? indexNamed(*chain, move.name) : std::nullopt;
    if (!from) return;
    const auto place = static_cast<std::ptrdiff_t>(*from);
    ShaderUse effect = std::move((*chain)[*from]);
    chain->erase(chain->begin() + place);
    chain->insert(chain->begin() + std::clamp<std::ptrdiff_t>(place + move.places, 0, std::ssize(*chain)),
                  std::move(effect));
}

}  // namespace

void applyEdit(ShowDescription& show, const ShowEdit& change) {
    std::visit([&show](const auto& one) { edit(show, one); }, change);
}

}  // namespace pvj

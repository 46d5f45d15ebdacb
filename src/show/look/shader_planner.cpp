#include "show/look/shader_planner.hpp"

#include <set>

#include "base/named.hpp"

namespace pvj {
namespace {

/// The layer may be showing a text or a playlist instead.
bool showsGenerator(const FramePlan& plan, const LayerDescription& layer) {
    const auto isGenerator = [&layer](const PictureShare& share) { return share.source.name == layer.generator.file; };
    return std::ranges::any_of(plan.portals, [&](const Portal& portal) {
        return portal.layer == layer.name && std::ranges::any_of(portal.pictures, isGenerator);
    });
}

}  // namespace

bool requestShader(PictureLoader& loader, const std::string& file, const std::map<std::string, std::string>& images,
                   PictureLoader::Need need) {
    bool isReady = loader.request(SourceSpec::ofShader(file), need).isReady();
    for (const auto& [input, image] : images) {
        if (loader.request(SourceSpec::forShader(image), need).state == PictureStatus::State::Loading) isReady = false;
    }
    return isReady;
}

ShaderRun ShaderPlanner::runOf(const ShaderUse& use, const ShaderPlace& place) const {
    const ParameterStore& store = frame_.values.values.store();
    ShaderRun run{.place = place.prefix, .file = use.file, .time = frame_.time, .images = use.images};
    // An effect's mix stands before its inputs.
    ParamId id = store.schema().parametersUnder(place.prefix).end - use.inputs.size();
    for (const ParamSpec& spec : use.inputs) {
        Value& value = run.values[spec.name];
        if (spec.kind == Kind::Trigger) {
            value = frame_.events.contains(store.address({id})) ? 1.0 : 0.0;
        } else if (spec.kind == Kind::Choice) {
            value = spec.choiceNumbers[static_cast<std::size_t>(store.number(Target{id}))];
        } else {
            value = spec.kind == Kind::Color ? frame_.values.values.shown(id) : frame_.values.number(id);
        }
        ++id;
    }
    return run;
}

std::vector<ShaderRun> ShaderPlanner::chainOf(const std::vector<ShaderUse>& effects, const std::string& layer,
                                              PictureLoader& loader) const {
    std::vector<ShaderRun> chain;
    for (const ShaderUse& effect : effects) {
        const ShaderPlace place = ShaderPlace::ofEffect(layer, effect.name);
        const double mix =
            frame_.values.number(frame_.values.values.store().schema().parametersUnder(place.prefix).first);
        // An effect at mix 0 is kept ready, so that it is there when its fader moves.
        const PictureLoader::Need need = mix > 0 ? PictureLoader::Need::Now : PictureLoader::Need::Soon;
        if (!requestShader(loader, effect.file, effect.images, need) || mix <= 0) continue;
        chain.emplace_back(runOf(effect, place)).mix = mix;
    }
    return chain;
}

std::vector<ShaderRun> ShaderPlanner::planRack() const {
    std::vector<ShaderRun> chain;
    for (const ShaderUse& effect : frame_.composition.set->rack) {
        const ShaderPlace place = ShaderPlace::ofRack(effect.name);
        const ParamId first = frame_.composition.schema->parametersUnder(place.prefix).first;
        const auto number = [&](RackKey key) { return frame_.values.number(first + key.index); };
        const bool isPressed = number("hold") != 0 || number("latch") != 0;
        const double mix = std::max(number("mix"), isPressed ? number("hold_mix") : 0);
        const PictureLoader::Need need = mix > 0 ? PictureLoader::Need::Now : PictureLoader::Need::Soon;
        if (requestShader(frame_.loader, effect.file, effect.images, need) && mix > 0)
            chain.emplace_back(runOf(effect, place)).mix = mix;
    }
    return chain;
}

void ShaderPlanner::planLayers(FramePlan& plan) const {
    HiddenPartLoader hiddenLoader(frame_.loader);
    for (const LayerDescription& layer : frame_.composition.parts.layers) {
        const ShaderUse& generator = layer.generator;
        if (layer.effects.empty() && generator.file.empty()) continue;
        const bool isSeen = std::ranges::find(plan.portals, layer.name, &Portal::layer) != plan.portals.end();
        PictureLoader& loader = isSeen ? frame_.loader : hiddenLoader;
        LayerShaders shaders{.effects = chainOf(layer.effects, layer.name, loader)};
        if (!generator.file.empty()) {
            PictureLoader& generatorLoader = showsGenerator(plan, layer) ? frame_.loader : hiddenLoader;
            requestShader(generatorLoader, generator.file, generator.images, PictureLoader::Need::Now);
            shaders.generator = runOf(generator, ShaderPlace::ofGenerator(layer.name));
        }
        if (isSeen && shaders != LayerShaders{}) plan.layerShaders.emplace(layer.name, std::move(shaders));
    }
}

void ShaderPlanner::planTransitions(FramePlan& plan) const {
    std::set<std::string> names;
    for (const Portal& portal : plan.portals) {
        for (const PictureShare& share : portal.pictures) {
            if (!share.transition.empty()) names.insert(share.transition);
        }
    }
    for (const std::string& name : names) {
        const std::optional<std::size_t> playlist = indexNamed(frame_.composition.set->playlists, name);
        if (!playlist) continue;
        const ShaderUse& use = frame_.composition.set->playlists[*playlist].transition;
        if (!use.file.empty() && requestShader(frame_.loader, use.file, use.images, PictureLoader::Need::Now))
            plan.transitions.emplace(name, runOf(use, ShaderPlace::ofTransition(name)));
    }
}

}  // namespace pvj

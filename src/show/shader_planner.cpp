#include "show/shader_planner.hpp"

#include <set>

#include "base/named.hpp"
#include "show/named_looks.hpp"

namespace pvj {
namespace {

/// So that a named look comes on with its shaders compiled.
void keepReady(const LayerDescription& layer, PictureLoader& loader) {
    for (const ShaderUse& effect : layer.effects) loader.request(effect.source(), PictureLoader::Need::Soon);
    if (!layer.generator.file.empty()) loader.request(layer.generator.source(), PictureLoader::Need::Soon);
}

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

ShaderRun ShaderPlanner::runOf(const Frame& frame, const ShaderUse& use, const ShaderPlace& place) const {
    const ParameterStore& store = frame.values.values.store();
    ShaderRun run{.place = place.prefix, .file = use.file, .time = state_.time, .images = use.images};
    // An effect's mix stands before its inputs.
    ParamId id = store.schema().parametersUnder(place.prefix).end - use.inputs.size();
    for (const ParamSpec& spec : use.inputs) {
        Value& value = run.values[spec.name];
        if (spec.kind == Kind::Trigger) {
            value = state_.events.contains(store.address({id})) ? 1.0 : 0.0;
        } else if (spec.kind == Kind::Choice) {
            value = spec.choiceNumbers[static_cast<std::size_t>(store.number(Target{id}))];
        } else {
            value = spec.kind == Kind::Color ? frame.values.values.shown(id) : frame.values.number(id);
        }
        ++id;
    }
    return run;
}

std::vector<ShaderRun> ShaderPlanner::chainOf(const Frame& frame, const std::vector<ShaderUse>& effects,
                                              const std::string& layer, PictureLoader& loader) const {
    std::vector<ShaderRun> chain;
    for (const ShaderUse& effect : effects) {
        const ShaderPlace place = ShaderPlace::ofEffect(layer, effect.name);
        const double mix =
            frame.values.number(frame.values.values.store().schema().parametersUnder(place.prefix).first);
        // One at rest is kept ready, so that it is there when its fader moves.
        const PictureLoader::Need need = mix > 0 ? PictureLoader::Need::Now : PictureLoader::Need::Soon;
        if (!requestShader(loader, effect.file, effect.images, need) || mix <= 0) continue;
        chain.emplace_back(runOf(frame, effect, place)).mix = mix;
    }
    return chain;
}

void ShaderPlanner::planLayers(const Frame& frame, FramePlan& plan) const {
    plan.layerShaders.clear();
    HiddenPartLoader hiddenLoader(frame.loader);
    for (const LayerDescription& layer : frame.structure.layers) {
        if (isResting(layer.look, frame.values.values.store())) {
            keepReady(layer, frame.loader);
            continue;
        }
        const ShaderUse& generator = layer.generator;
        if (layer.effects.empty() && generator.file.empty()) continue;
        const bool isSeen = std::ranges::find(plan.portals, layer.name, &Portal::layer) != plan.portals.end();
        PictureLoader& loader = isSeen ? frame.loader : hiddenLoader;
        LayerShaders shaders{.effects = chainOf(frame, layer.effects, layer.name, loader)};
        if (!generator.file.empty()) {
            PictureLoader& generatorLoader = showsGenerator(plan, layer) ? frame.loader : hiddenLoader;
            requestShader(generatorLoader, generator.file, generator.images, PictureLoader::Need::Now);
            shaders.generator = runOf(frame, generator, ShaderPlace::ofGenerator(layer.name));
        }
        if (isSeen && shaders != LayerShaders{}) plan.layerShaders.emplace(layer.name, std::move(shaders));
    }
}

void ShaderPlanner::planTransitions(const Frame& frame, FramePlan& plan) const {
    std::set<std::string> names;
    for (const Portal& portal : plan.portals) {
        for (const PictureShare& share : portal.pictures) {
            if (!share.transition.empty()) names.insert(share.transition);
        }
    }
    plan.transitions.clear();
    for (const std::string& name : names) {
        const std::optional<std::size_t> playlist = indexNamed(frame.structure.playlists, name);
        if (!playlist) continue;
        const ShaderUse& use = frame.structure.playlists[*playlist].transition;
        if (!use.file.empty() && requestShader(frame.loader, use.file, use.images, PictureLoader::Need::Now))
            plan.transitions.emplace(name, runOf(frame, use, ShaderPlace::ofTransition(name)));
    }
}

void ShaderPlanner::advance(const Frame& frame, FramePlan& plan) {
    state_.time += frame.values.number("/master/speed") * frame.seconds;
    planLayers(frame, plan);
    planTransitions(frame, plan);
    plan.effects = chainOf(frame, frame.structure.effects, "", frame.loader);

    // A take is rendered at any frame rate, so an event may fall into a frame that is passed over.
    constexpr double kLongestWait = 0.25;
    for (auto& entry : state_.events) entry.second += std::abs(frame.seconds);
    std::erase_if(state_.events, [&frame](const std::pair<const std::string, double>& entry) {
        return frame.isDrawn || entry.second > kLongestWait;
    });
}

}  // namespace pvj

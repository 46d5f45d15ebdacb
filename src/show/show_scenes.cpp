// The part of Show that recalls and stores scenes.
#include "base/text.hpp"
#include "show/show.hpp"

namespace pvj {

std::vector<Setting> Show::currentSettings(bool (*wanted)(const Spec&)) const {
    std::vector<Setting> settings;
    for (ParamId id = 0; id < store_.all().size(); ++id) {
        if (!wanted(*store_[id].spec)) continue;
        const std::optional<std::size_t> layer = store_.layerOf(id);
        const bool isAutomatic = layer && id == layers_[*layer].id("aspect") && layers_[*layer].hasAutomaticAspect();
        const Value value = isAutomatic ? "auto" : store_.portable({id});
        if (value != Value("")) settings.push_back({store_[id].address, value});
    }
    return settings;
}

void Show::applySettings(const std::vector<Setting>& settings, const std::function<void(Target, const Value&)>& apply) {
    // Choosing a playlist returns to its start, so `item` has to come after it.
    for (const bool items : {false, true}) {
        for (const Setting& setting : settings) {
            if (setting.address.ends_with("/item") != items) continue;
            if (const std::optional<Target> target = store_.resolve(setting.address)) apply(*target, setting.value);
        }
    }
}

void Show::recall(std::size_t index) {
    if (index >= scenes_.count()) return;
    const Quantize quantize = description_.scenes[index].quantize;
    if (quantize == Quantize::None) {
        startScene(index, 0);
    } else {
        scenes_.await(index, quantize);
    }
}

void Show::startScene(std::size_t index, double headStartSeconds) {
    const SceneDescription& scene = description_.scenes[index];
    scenes_.markActive(index, store_);
    applySettings(scene.values, [&](Target target, const Value& value) {
        const Value showing = glides_.current(store_, target.id);
        scenes_.letGo(target.id);
        apply({target, value, {}});
        // The value has been checked and set. It goes back to where the picture is, and travels from there.
        const Parameter& parameter = store_[target.id];
        if (!parameter.spec->continuous() || scene.fade.amount <= 0 || parameter.value == showing) return;
        scenes_.morph(target.id, showing, parameter.value, scene.fade, headStartSeconds, clock_.music());
        glides_.start(target.id, showing, 0);
        store_.set(Target{target.id}, showing);
    });
}

void Show::storeScene(std::size_t index) {
    std::vector<SceneDescription>& scenes = description_.scenes;
    if (index >= kMaxScenes) return;
    // Empty ones fill a gap, so that the button that stored a look is the one that recalls it.
    while (index >= scenes.size()) {
        SceneDescription scene;
        scene.stored = true;
        std::size_t number = scenes.size();
        do {
            scene.name = "scene" + std::to_string(++number);
        } while (std::ranges::any_of(
            scenes, [&scene](const SceneDescription& other) { return sameName(other.name, scene.name); }));
        scenes.push_back(scene);
        scenes_.add(scene, store_);
        glides_.resize(store_.all().size());
    }
    scenes[index].values = currentSettings([](const Spec& spec) { return spec.role == Role::Look; });
    scenes[index].stored = true;
    scenes_.markActive(index, store_);
    ++storedCount_;
}

}  // namespace pvj

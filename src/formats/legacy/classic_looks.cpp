#include "formats/legacy/classic_looks.hpp"

#include <utility>
#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/set/looks.hpp"
#include "params/value.hpp"
#include "show/deck/whole_scenes.hpp"
#include "show/edits/addresses.hpp"

namespace pvj::legacy {
namespace {

constexpr const char* kClassicSuffix = "-classic";

bool isFromBeforeVariations(const SceneDescription& scene) {
    return scene.stored && scene.values->size() > 1 && !valueIn(*scene.values, kGlobalTable[kVariation].name);
}

/// Nothing unless the set brings that look in from a shipped file that has a classic design. The looks that are brought
/// in stand first, in the order of their files.
std::optional<LookFile> classicDesignOf(const std::string& look, const SetFile& set) {
    const std::optional<std::size_t> index = indexNamedInAnyCase(set.show.looks, look);
    if (!index || *index >= set.lookFiles.size()) return std::nullopt;
    const Path& file = set.lookFiles[*index];
    const Path classic = file.parent_path() / "classic" / file.filename();
    if (file != shippedLookFile(file.stem()) || !isThere(classic)) return std::nullopt;
    Diagnostics ignored;
    return loadLook(classic, ignored);
}

/// By the names that the parts have in the design, those that they have in the scene. A part got a number if its name
/// was taken.
template <typename Part>
std::map<std::string, std::string> namesInScene(const std::vector<Part>& parts, Section section,
                                                const SceneDescription& scene, const Set& set) {
    std::map<std::string, std::string> names;
    for (const Part& part : parts) names[part.name] = part.name;
    for (const Setting& setting : *scene.values) {
        const Address address = Address::parse(setting.address);
        const std::string stem = address.owner.substr(0, address.owner.find_last_not_of("0123456789") + 1);
        if (address.section == section && !set.own.owns(address) && names.contains(stem)) names[stem] = address.owner;
    }
    return names;
}

/// The playlist that the set has given to that look. Empty if the look shows its own.
std::string playlistOfLook(const Look& look) {
    for (const Setting& setting : *look.values) {
        if (Address::parse(setting.address).leaf == LayerKey("playlist").name()) return toText({}, setting.value);
    }
    return "";
}

void turnToClassicLook(std::size_t sceneIndex, const std::string& look, LookFile design, SetWithValues& set) {
    const std::string name = look + kClassicSuffix;
    SetWithValues alone{{.scenes = {set.scenes[sceneIndex]}}};
    const auto layers = namesInScene(design.set.own.layers, Section::Layer, alone.scenes[0], set);
    const auto modulators = namesInScene(design.set.own.modulators, Section::Modulator, alone.scenes[0], set);
    for (const auto& [inDesign, inScene] : layers) {
        design.set.settings.push_back({Address::ofLayer(inDesign, "drift_as").text(), inScene});
        renamePart(design.set, Section::Layer, inDesign, inScene + kClassicSuffix);
        renamePart(alone, Section::Layer, inScene, inScene + kClassicSuffix);
    }
    for (const auto& [inDesign, inScene] : modulators) {
        renamePart(design.set, Section::Modulator, inDesign, inScene + kClassicSuffix);
        renamePart(alone, Section::Modulator, inScene, inScene + kClassicSuffix);
    }
    std::vector<Setting> values = *alone.scenes[0].values;
    for (Setting& setting : values) {
        if (sameName(setting.address, kGlobalTable[kLookName].name)) setting.value = name;
    }
    alone.scenes[0].values = std::move(values);

    if (set.lookNamed(name) == nullptr) {
        const std::vector<SceneDescription> scenes = std::exchange(set.scenes, {});
        addLook(set, name, design, playlistOfLook(*set.lookNamed(look)));
        set.scenes = scenes;
    }
    set.scenes[sceneIndex] = alone.scenes[0];
}

}  // namespace

void keepScenesInClassicLooks(SetFile& set) {
    for (std::size_t index = 0; index < set.show.scenes.size(); ++index) {
        if (!isFromBeforeVariations(set.show.scenes[index])) continue;
        const std::string look = lookNamedIn(set.show.scenes[index]).value_or("");
        const std::optional<LookFile> design = classicDesignOf(look, set);
        if (!design) continue;
        try {
            SetWithValues larger = set.show;
            turnToClassicLook(index, look, *design, larger);
            set.show = std::move(larger);
        } catch (const Refusal&) {
            // A set with no room for another look still opens, and the scene plays in the new design.
            continue;
        }
    }
}

}  // namespace pvj::legacy

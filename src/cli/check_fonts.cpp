#include "cli/check_fonts.hpp"

#include <set>

#include "media/fonts.hpp"
#include "params/address.hpp"

namespace pvj {
namespace {

/// The layer's own key `font` if that is where the name stands, and otherwise the start of the set.
const yaml::Node& placeOfFont(const yaml::Node& root, const std::string& name) {
    for (const yaml::Node& layer : Reader::items(root.find("layers"))) {
        const yaml::Node* font = layer.find("font");
        if (font != nullptr && font->text == name) return *font;
    }
    return root;
}

}  // namespace

void checkFonts(Reader& reader, const yaml::Node& root, const SetWithValues& show) {
    const std::string fontLeaf = Address::ofLayer("", "font").leaf;
    std::set<std::string> names;
    const auto addFonts = [&](const std::vector<Setting>& settings) {
        for (const Setting& setting : settings) {
            const auto* name = std::get_if<std::string>(&setting.value);
            if (name != nullptr && Address::parse(setting.address).leaf == fontLeaf) names.insert(*name);
        }
    };
    addFonts(show.settings);
    for (const SceneDescription& scene : show.scenes) addFonts(*scene.values);
    for (const Look& look : show.looks) addFonts(*look.values);
    for (const std::string& name : names) {
        const std::string flaw = chooseFont(name).flaw;
        if (!flaw.empty()) reader.warn(placeOfFont(root, name), flaw);
    }
}

}  // namespace pvj

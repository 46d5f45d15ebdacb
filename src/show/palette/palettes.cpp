#include "show/palette/palettes.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

// Each starts at black, since a projector's black is the dark of the room. Sets name these, and controllers choose
// them by number, so a released one keeps its colours and its place.
constexpr std::array<std::pair<const char*, const char*>, 13> kShippedPalettes{{
    {"none", ""},
    {"ember", "#000000 #5a0410 #e8330a #ffa81e #fff6d8"},
    {"ice", "#000000 #05185c #0f6fe8 #5fdcff #f4feff"},
    {"blood", "#000000 #4a0008 #f00a1e #ffffff"},
    {"mono", "#000000 #ffffff"},
    {"ultraviolet", "#000000 #1c0470 #6a14ff #e05cff #fdeaff"},
    {"acid", "#000000 #02301e #08a838 #a8f514 #fbffd8"},
    {"sunset", "#000000 #2c0866 #d6177a #ff9433 #fff2c4"},
    {"lagoon", "#000000 #031f4a #048a96 #3cf0b4 #f0fff0"},
    {"gold", "#000000 #361204 #b8620a #ffc845 #fffbe8"},
    {"vapour", "#000000 #1a0a6e #e018b8 #38e8ff #ffffff"},
    {"rose", "#000000 #44042a #e0145e #ff9eb4 #fff5f2"},
    {"cinema", "#000000 #03263c #0a7488 #ff9540 #fff0d4"},
}};

const std::vector<PaletteDescription>& shippedPalettes() {
    static const std::vector<PaletteDescription> kPalettes = [] {
        std::vector<PaletteDescription> palettes;
        for (const auto& [name, colors] : kShippedPalettes) {
            palettes.push_back({.name = name});
            for (const std::string& hex : split(colors, ' ')) palettes.back().colors.push_back(parseColor(hex).value());
        }
        return palettes;
    }();
    return kPalettes;
}

}  // namespace

std::vector<PaletteDescription> palettesOf(const Set& set) {
    std::vector<PaletteDescription> all = shippedPalettes();
    for (const PaletteDescription& own : set.palettes) {
        const std::optional<std::size_t> same = indexAddressedAs(all, own.name);
        (same ? all[*same] : all.emplace_back()) = own;
    }
    return all;
}

const PaletteDescription* paletteNamed(const Set& set, const std::string& name) {
    for (const std::vector<PaletteDescription>* palettes : {&set.palettes, &shippedPalettes()}) {
        if (const std::optional<std::size_t> index = indexAddressedAs(*palettes, name)) return &(*palettes)[*index];
    }
    return nullptr;
}

std::string missingPaletteText(const Set& set, const std::string& name) {
    const std::vector<std::string> names = namesOf(palettesOf(set));
    const std::string hint = suggestion(name, names);
    return fmt::format("the set has no palette '{}'{}", name,
                       hint.empty() ? "; choose from " + join(names, ", ") : hint);
}

}  // namespace pvj

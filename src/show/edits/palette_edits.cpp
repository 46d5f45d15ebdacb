#include "params/value.hpp"
#include "show/edits/each_edit.hpp"
#include "show/palette/palettes.hpp"

namespace pvj::edits {
namespace {

void requirePaletteName(const SetWithValues& set, std::size_t index, const std::string& name) {
    requireTypedName(set.palettes, index, name);
    if (sameName(name, kNoPalette)) throw Refusal("`none` means that there is no palette");
}

/// With an empty new name, the palette is no longer named.
void replacePaletteName(SetWithValues& set, const std::string& from, const std::string& to) {
    const auto namesIt = [&from](const Setting& setting) {
        const auto* name = std::get_if<std::string>(&setting.value);
        return name != nullptr && foldCase(setting.address).starts_with("/palette/") &&
               sameName(nameInAddress(*name), nameInAddress(from));
    };
    forEachListOfValues(set, [&](std::vector<Setting>& values) {
        if (to.empty()) std::erase_if(values, namesIt);
        for (Setting& setting : values) {
            if (namesIt(setting)) setting.value = to;
        }
    });
    for (ActDescription& act : set.acts) {
        if (act.palette == from) act.palette = to;
    }
}

}  // namespace

void apply(SetWithValues& set, const PutPalette& change) {
    const std::size_t count = change.palette.colors.size();
    if (count < PaletteDescription::kFewestColors || count > PaletteDescription::kMostColors)
        throw Refusal("a palette has two to five colours");
    const std::size_t index = indexNamed(set.palettes, change.palette.name).value_or(set.palettes.size());
    requirePaletteName(set, index, change.palette.name);
    requireRoom(index + 1, kMaxPalettes, "palettes");
    if (const PaletteDescription* shipped = paletteNamed(set, change.palette.name))
        replacePaletteName(set, std::string(shipped->name), change.palette.name);

    PaletteDescription& palette = index < set.palettes.size() ? set.palettes[index] : set.palettes.emplace_back();
    palette = change.palette;
    for (Color& color : palette.colors) color = std::get<Color>(asWritten(color));
}

void apply(SetWithValues& set, const RenamePalette& renaming) {
    const std::size_t index = requireNamed(set.palettes, "palette", renaming.name);
    requirePaletteName(set, index, renaming.newName);
    const PaletteDescription* same = paletteNamed(set, renaming.newName);
    if (same != nullptr && same != &set.palettes[index]) throw Refusal("that name is taken");
    set.palettes[index].name = renaming.newName;
    replacePaletteName(set, renaming.name, renaming.newName);
}

// A shipped palette of the same name comes back.
void apply(SetWithValues& set, const RemovePalette& removal) {
    set.palettes.erase(set.palettes.begin() +
                       static_cast<std::ptrdiff_t>(requireNamed(set.palettes, "palette", removal.name)));
    const PaletteDescription* shipped = paletteNamed(set, removal.name);
    replacePaletteName(set, removal.name, shipped != nullptr ? shipped->name : "");
}

}  // namespace pvj::edits

#include "formats/set/palette_entries.hpp"

#include "base/text.hpp"
#include "formats/set/addresses.hpp"
#include "show/palette/palettes.hpp"

namespace pvj {

std::vector<PaletteDescription> readPalettes(Reader& reader, const yaml::Node* map) {
    std::vector<PaletteDescription> palettes;
    if (!reader.expectNamed(map, "`palettes`")) return palettes;
    for (std::size_t at = 0; at < map->items.size(); ++at) {
        PaletteDescription palette{.name = readTypedName(reader, map->keys[at], palettes)};
        if (sameName(palette.name, kNoPalette))
            reader.error(map->keys[at], "`none` means that there is no palette; choose another name");

        const yaml::Node& list = map->items[at];
        const std::size_t count = list.type == yaml::Node::Type::List ? list.items.size() : 0;
        if (count < PaletteDescription::kFewestColors || count > PaletteDescription::kMostColors) {
            reader.error(
                list,
                R"(a palette is a list of two to five colours in quotes, such as ["#000000", "#e01030", "#ffffff"])");
        } else {
            for (const yaml::Node& item : list.items) {
                const std::optional<Value> color =
                    readValueFor(reader, &item, {.name = "color", .kind = Kind::Color}, nullptr);
                if (color) palette.colors.push_back(std::get<Color>(*color));
            }
        }
        palettes.push_back(std::move(palette));
    }
    return palettes;
}

yaml::Node palettesNode(const std::vector<PaletteDescription>& palettes) {
    yaml::Node all = yaml::Node::map();
    for (const PaletteDescription& palette : palettes) {
        yaml::Node colors = yaml::Node::list(true);
        for (const Color& color : palette.colors) colors.items.push_back(textNode(toHex(color)));
        all.add(palette.name, std::move(colors));
    }
    return all;
}

std::string readPaletteName(Reader& reader, const yaml::Node* node, const Set& set) {
    const std::optional<std::string> written = reader.text(node);
    if (!written) return "";
    const PaletteDescription* palette = paletteNamed(set, *written);
    if (palette == nullptr) reader.error(*node, missingPaletteText(set, *written));
    return palette != nullptr ? palette->name : "";
}

// A scene may outlive its palette, as it may a layer, so there a missing one is only a warning.
void checkPaletteNames(Reader& reader, const yaml::Node& root, const Set& set) {
    if (const yaml::Node* section = root.find("palette")) readPaletteName(reader, section->find("current"), set);
    if (root.find("scenes") == nullptr) return;
    for (const yaml::Node& scene : root.find("scenes")->items) {
        const yaml::Node* values = scene.find("values");
        const yaml::Node* name = values != nullptr ? values->find(kGlobalTable[kCurrentPalette].name) : nullptr;
        if (name != nullptr && paletteNamed(set, name->text) == nullptr)
            reader.warn(*name, missingPaletteText(set, name->text));
    }
}

}  // namespace pvj

#include "panel/perform/font_families.hpp"

#include <pango/pangocairo.h>

#include <algorithm>
#include <span>

#include "base/owned.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

std::vector<std::string> readFontFamilies() {
    const Owned<PangoFontMap, g_object_unref> fonts(pango_cairo_font_map_new());
    PangoFontFamily** found = nullptr;
    int count = 0;
    pango_font_map_list_families(fonts.get(), &found, &count);
    const Owned<PangoFontFamily*, g_free> families(found);
    std::vector<std::string> names;
    for (PangoFontFamily* family : std::span(families.get(), static_cast<std::size_t>(count)))
        names.emplace_back(pango_font_family_get_name(family));
    std::ranges::sort(names, {}, [](const std::string& name) { return foldCase(name); });
    return names;
}

}  // namespace

Shared<std::vector<std::string>> FontFamilies::names() {
    if (!std::exchange(hasAsked_, true)) reader_.post("", [this] { names_.set(readFontFamilies()); });
    return names_.get();
}

}  // namespace pvj

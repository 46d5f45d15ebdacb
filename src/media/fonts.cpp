#include "media/fonts.hpp"

#include <fmt/core.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <array>

#include "base/owned.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

using FontDescription = Owned<PangoFontDescription, pango_font_description_free>;
using FontPattern = Owned<FcPattern, FcPatternDestroy>;
using FontSet = Owned<FcFontSet, FcFontSetDestroy>;

/// No family has more. It bounds the searches for one name.
constexpr std::size_t kMostWordsOfFamily = 10;
constexpr std::array kGenericFamilies{"sans-serif", "serif", "monospace", "cursive", "fantasy",   "system-ui",
                                      "emoji",      "math",  "sans",      "mono",    "sans serif"};

const FcChar8* forFontconfig(const std::string& text) {
    return reinterpret_cast<const FcChar8*>(text.c_str());
}

/// The installed fonts that have all of the pattern's values. Letter case and spaces make no difference.
FontSet fontsLike(FcPattern& pattern) {
    const Owned<FcObjectSet, FcObjectSetDestroy> wanted(
        FcObjectSetBuild(FC_FAMILY, FC_WEIGHT, FC_SLANT, FC_WIDTH, nullptr));
    return FontSet(FcFontList(nullptr, &pattern, wanted.get()));
}

FontPattern patternWith(const char* property, const FcChar8* value) {
    return FontPattern(FcPatternBuild(nullptr, property, FcTypeString, value, nullptr));
}

/// With all that the system's rules add to it.
FontPattern searchFor(const std::string& family) {
    FontPattern search = patternWith(FC_FAMILY, forFontconfig(family));
    FcConfigSubstitute(nullptr, search.get(), FcMatchPattern);
    FcDefaultSubstitute(search.get());
    return search;
}

std::string familyFoundFor(const std::string& family) {
    FcResult result = FcResultNoMatch;
    const FontPattern font(FcFontMatch(nullptr, searchFor(family).get(), &result));
    FcChar8* name = nullptr;
    if (!font || FcPatternGetString(font.get(), FC_FAMILY, 0, &name) != FcResultMatch) return "";
    return reinterpret_cast<const char*>(name);
}

std::string familyOf(const PangoFontDescription& font) {
    const char* family = pango_font_description_get_family(&font);
    return family != nullptr ? family : "";
}

/// The family and the style, without what is normal.
std::string wordsFor(const PangoFontDescription& font) {
    return Owned<char, g_free>(pango_font_description_to_string(&font)).get();
}

FontDescription firstFontLike(FcPattern& pattern) {
    const FontSet fonts = fontsLike(pattern);
    if (!fonts || fonts->nfont == 0) return nullptr;
    return FontDescription(pango_fc_font_description_from_pattern(fonts->fonts[0], FALSE));
}

/// `style` is in Pango's words, such as "Bold Italic", or is the name that one of the family's fonts has for itself,
/// such as "Demi". Null if it is neither.
FontDescription fontOfFamily(const std::string& family, const std::string& style) {
    FontDescription font(pango_font_description_from_string((family + ", " + style).c_str()));
    if (split(familyOf(*font), ',').size() == split(family, ',').size()) return font;
    const FontPattern pattern = patternWith(FC_FAMILY, forFontconfig(family));
    FcPatternAddString(pattern.get(), FC_STYLE, forFontconfig(style));
    return firstFontLike(*pattern);
}

// Pango takes words such as Roman, Black, Light and Book at the end of a name for a style, though many families end in
// them. So the longest start of the name that is an installed family is the family, and only the rest is the style.
// The name of a single font comes next. Null if the name is none of these.
FontDescription installedFontNamed(const std::string& name) {
    const std::vector<std::string> words = split(name, ' ');
    for (std::size_t count = std::min(words.size(), kMostWordsOfFamily); count > 0; --count) {
        const auto styleStart = words.begin() + static_cast<std::ptrdiff_t>(count);
        const std::string family = join({words.begin(), styleStart}, " ");
        // In a list of families, only the last one stands next to the style.
        if (!hasFontFamily(family.substr(family.rfind(',') + 1))) continue;
        if (FontDescription font = fontOfFamily(family, join({styleStart, words.end()}, " "))) return font;
    }
    for (const char* property : {FC_FULLNAME, FC_POSTSCRIPT_NAME}) {
        if (FontDescription font = firstFontLike(*patternWith(property, forFontconfig(name)))) return font;
    }
    return nullptr;
}

/// The font that Pango will draw with.
FontDescription fontDrawnFor(const PangoFontDescription& asked) {
    PangoFontMap* fonts = pango_cairo_font_map_get_default();
    const Owned<PangoContext, g_object_unref> context(pango_font_map_create_context(fonts));
    const FontDescription sized(pango_font_description_copy(&asked));
    pango_font_description_set_size(sized.get(), 12 * PANGO_SCALE);
    const Owned<PangoFont, g_object_unref> font(pango_font_map_load_font(fonts, context.get(), sized.get()));
    if (!font) return nullptr;
    FontDescription drawn(pango_font_describe(font.get()));
    pango_font_description_unset_fields(drawn.get(), PANGO_FONT_MASK_SIZE);
    return drawn;
}

/// Bold and italic are made from the regular font where a family lacks them. Other weights and widths are not.
bool lacksStyle(const PangoFontDescription& asked, const PangoFontDescription& drawn) {
    constexpr int kOneStepOfWeight = 100;
    const int weight = pango_font_description_get_weight(&asked);
    const bool isUsualWeight = weight == PANGO_WEIGHT_NORMAL || weight == PANGO_WEIGHT_BOLD;
    if (!isUsualWeight && std::abs(weight - pango_font_description_get_weight(&drawn)) > kOneStepOfWeight) return true;
    return pango_font_description_get_stretch(&asked) != PANGO_STRETCH_NORMAL &&
           pango_font_description_get_stretch(&drawn) == PANGO_STRETCH_NORMAL;
}

}  // namespace

bool isGenericFontFamily(const std::string& family) {
    return std::ranges::any_of(kGenericFamilies,
                               [&family](const char* generic) { return sameName(trim(family), generic); });
}

// Fontconfig adds other families to a search: first the family's equals, then the defaults of its kind, such as serif.
// Some equals are marked by a strong binding. The others show in that the search finds a font that is no default.
bool hasFontFamily(const std::string& family) {
    if (trim(family).empty()) return false;
    if (isGenericFontFamily(family)) return true;
    const FontPattern search = searchFor(family);
    FcValue value{};
    FcValueBinding binding = FcValueBindingWeak;
    for (int index = 0; FcPatternGetWithBinding(search.get(), FC_FAMILY, index, &value, &binding) == FcResultMatch;
         ++index) {
        if (binding == FcValueBindingWeak || value.type != FcTypeString) continue;
        if (firstFontLike(*patternWith(FC_FAMILY, value.u.s))) return true;
    }
    const std::string found = familyFoundFor(family);
    return std::ranges::none_of(kGenericFamilies,
                                [&found](const char* generic) { return familyFoundFor(generic) == found; });
}

FontChoice chooseFont(const std::string& name) {
    const std::string wanted(trim(name).empty() ? "Inter Bold" : trim(name));
    FontDescription font = installedFontNamed(wanted);
    if (!font) font.reset(pango_font_description_from_string(wanted.c_str()));
    FontChoice choice{.description = wordsFor(*font)};

    const FontDescription drawn = fontDrawnFor(*font);
    const std::string families = familyOf(*font);
    const bool hasFamily = families.empty() || std::ranges::any_of(split(families, ','), hasFontFamily);
    if (hasFamily && drawn && !lacksStyle(*font, *drawn)) return choice;
    choice.flaw = fmt::format(
        "the font '{}' is not installed, so {} stands in; put its file in ~/.local/share/fonts and start again, or "
        "choose one that `fc-list : family style` prints",
        wanted, drawn ? "'" + wordsFor(*drawn) + "'" : "nothing");
    return choice;
}

}  // namespace pvj

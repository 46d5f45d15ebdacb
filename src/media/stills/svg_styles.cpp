#include "media/stills/svg_styles.hpp"

#include <fmt/core.h>
#include <glib.h>

#include "base/owned.hpp"
#include "base/text.hpp"
#include "media/fonts.hpp"

namespace pvj {
namespace {

/// Each font costs a search, and the first few make the point.
constexpr std::size_t kMostFontLists = 16;

/// A regular expression that ignores letter case, and takes text as bytes.
class CssSearch {
public:
    explicit CssSearch(const char* pattern)
        : regex_(g_regex_new(pattern, GRegexCompileFlags(G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOTALL),
                             GRegexMatchFlags{}, nullptr)) {}

    /// The text of one group, from each match.
    std::vector<std::string> all(const std::string& text, int group) const {
        GMatchInfo* match = nullptr;
        g_regex_match(regex_.get(), text.c_str(), GRegexMatchFlags{}, &match);
        const Owned<GMatchInfo, g_match_info_free> owner(match);
        std::vector<std::string> found;
        for (; g_match_info_matches(match) != FALSE; g_match_info_next(match, nullptr))
            found.emplace_back(Owned<char, g_free>(g_match_info_fetch(match, group)).get());
        return found;
    }

    bool isIn(const std::string& text) const {
        return g_regex_match(regex_.get(), text.c_str(), GRegexMatchFlags{}, nullptr) != FALSE;
    }

    std::string removedFrom(const std::string& text) const {
        const Owned<char, g_free> rest(
            g_regex_replace_literal(regex_.get(), text.c_str(), -1, 0, "", GRegexMatchFlags{}, nullptr));
        return rest ? rest.get() : text;
    }

private:
    Owned<GRegex, g_regex_unref> regex_;
};

/// The families that a value of font-family names, without their quotes and without the generic ones.
std::vector<std::string> namedFamilies(std::string list) {
    std::erase_if(list, [](char letter) { return letter == '"' || letter == '\''; });
    std::vector<std::string> families;
    for (const std::string& entry : split(list, ',')) {
        const std::string family(trim(entry));
        if (!family.empty() && family != "inherit" && !isGenericFontFamily(family)) families.push_back(family);
    }
    return families;
}

}  // namespace

void SvgStyles::addSheet(const std::string& sheet) {
    static const CssSearch kComments(R"(/\*.*?(\*/|$))");
    const std::string rules = kComments.removedFrom(sheet);
    hasAnimation_ = hasAnimation_ || rules.find("@keyframes") != std::string::npos;
    for (const std::string& rule : split(rules, '}')) addRule(rule);
}

// Figma and draw.io write a plain colour beside each modern one, for readers such as librsvg. A colour is lost only
// where there is none.
void SvgStyles::addRule(const std::string& declarations) {
    static const CssSearch kModernColors(
        R"((?<![\w-])(fill|stroke|stop-color|flood-color|color)\s*:\s*)"
        R"((?:(?:rgb|hsl)a?\([^;]*?(?=var\())?(var|oklch|oklab|hwb|lch|lab|color|color-mix|light-dark)\()");
    static const CssSearch kPlainColors(
        R"((?<![\w-])(fill|stroke|stop-color|flood-color|color)\s*:\s*(#|(?:rgb|hsl)(?![^;]*var\()|url|[a-z]+\s*(;|!|$)))");
    static const CssSearch kVariables(R"((?:^|[;{])\s*+(?!-|background)[\w-]++\s*:[^;]*?var\()");
    static const CssSearch kIgnored(R"((transform-origin(?!\s*:[\s0px]*(?:;|$))|)"
                                    R"(clip-path(?=\s*:\s*(?:circle|ellipse|inset|polygon|path)\()|)"
                                    R"(vector-effect(?=\s*:\s*non-scaling))\s*:)");
    static const CssSearch kFontLists(R"(font-family\s*:([^;!]*))");

    const std::vector<std::string> properties = kModernColors.all(declarations, 1);
    if (!properties.empty()) {
        const std::vector<std::string> functions = kModernColors.all(declarations, 2);
        const std::vector<std::string> plain = kPlainColors.all(declarations, 1);
        const std::set<std::string> withPlainColor(plain.begin(), plain.end());
        for (std::size_t index = 0; index < properties.size(); ++index) {
            if (!withPlainColor.contains(properties[index])) lostColorFunction_ = functions[index];
        }
    }
    for (const std::string& property : kIgnored.all(declarations, 1)) ignoredProperties_.insert(foldCase(property));
    usesVariables_ = usesVariables_ || kVariables.isIn(declarations);
    for (std::string& list : kFontLists.all(declarations, 1)) {
        if (fontLists_.size() < kMostFontLists) fontLists_.insert(std::move(list));
    }
}

std::string SvgStyles::lostColors() const {
    if (lostColorFunction_.empty()) return "";
    const std::string what = lostColorFunction_ == "var" ? "CSS variables" : "written as " + lostColorFunction_ + "()";
    return fmt::format(
        "its colours are {}, which librsvg cannot read; write them as plain colours such as #ff8000, or export it as "
        "PNG",
        what);
}

std::vector<std::string> SvgStyles::flaws(bool hasText) const {
    std::vector<std::string> found;
    if (usesVariables_ && lostColorFunction_.empty())
        found.emplace_back("librsvg ignores its CSS variables; write their values in place, or export it as PNG");
    for (const std::string& property : ignoredProperties_)
        found.push_back(fmt::format("librsvg does not draw its {} as browsers do; export it as PNG", property));
    if (hasAnimation_) found.emplace_back("its animation does not play; export it as WebP or APNG");
    if (!hasText) return found;
    for (const std::string& list : fontLists_) {
        const std::vector<std::string> families = namedFamilies(list);
        if (families.empty() || std::ranges::any_of(families, hasFontFamily)) continue;
        found.push_back(fmt::format(
            "its font '{}' is not installed, so another stands in; convert the text to outlines", families.front()));
    }
    return found;
}

}  // namespace pvj

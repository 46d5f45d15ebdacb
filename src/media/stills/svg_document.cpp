#include "media/stills/svg_document.hpp"

#include <fmt/core.h>

#include <map>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "media/stills/svg_pictures.hpp"
#include "media/stills/svg_styles.hpp"

namespace pvj {
namespace {

/// The limit of librsvg's XML parser.
constexpr int kDeepestSvgNesting = 256;

std::string_view withoutPrefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

/// Sorts the elements of an SVG by what has to be checked.
struct SvgSurvey : pugi::xml_tree_walker {
    std::string doctype;
    int deepest = 0;
    bool hasText = false;
    bool hasInclude = false;
    std::vector<pugi::xml_attribute> pictureLinks;
    SvgStyles styles;
    std::set<std::string> flaws;

    bool for_each(pugi::xml_node& node) override {
        deepest = std::max(deepest, depth());
        if (node.type() == pugi::node_doctype) doctype = node.value();
        if (withoutPrefix(node.parent().name()) == "style") styles.addSheet(node.value());
        if (node.type() != pugi::node_element) return true;

        const std::string_view name = withoutPrefix(node.name());
        hasText = hasText || name == "text";
        hasInclude = hasInclude || name == "include";
        noteIfLeftOut(node);
        std::string declarations;
        for (const pugi::xml_attribute& attribute : node.attributes()) {
            const std::string_view key = attribute.name();
            if (withoutPrefix(key) == "href") {
                if (name == "image" || name == "feImage") pictureLinks.push_back(attribute);
            } else if (key == "style") {
                declarations += fmt::format("{};", attribute.value());
            } else if (key != "d" && key != "points" && key != "content") {
                declarations += fmt::format("{}:{};", key, attribute.value());
            }
        }
        styles.addRule(declarations);
        return true;
    }

    void noteIfLeftOut(const pugi::xml_node& element) {
        constexpr const char* kStandsStill = "its animation does not play; export it as WebP or APNG";
        static const std::map<std::string_view, const char*> kLeftOut{
            {"textPath", "its text on a path is left out; convert the text to outlines"},
            {"flowPara", "its flowed text is left out; convert the text to outlines"},
            {"meshgradient", "its mesh gradient is left out; export it as PNG"},
            {"foreignObject", "its HTML part (foreignObject) is left out; export it as PNG"},
            {"animate", kStandsStill},
            {"animateMotion", kStandsStill},
            {"animateTransform", kStandsStill}};
        const auto found = kLeftOut.find(withoutPrefix(element.name()));
        // A switch offers something else in its place.
        if (found == kLeftOut.end() || withoutPrefix(element.parent().name()) == "switch") return;
        // Inkscape leaves empty paragraphs behind.
        if (found->first != "flowPara" || !element.first_child().empty()) flaws.insert(found->second);
    }

    bool hasEntities() const { return doctype.find("<!ENTITY") != std::string::npos; }

    /// Illustrator declares a few short entities. Those are harmless unless they name each other or are used very
    /// often.
    bool hasHarmlessEntities(const std::string& text) const {
        constexpr std::size_t kMostAddedBytes = std::size_t{256} << 20U;
        const auto uses = static_cast<std::size_t>(std::ranges::count(text, '&'));
        return doctype.find_first_of("&%") == std::string::npos && uses * doctype.size() < kMostAddedBytes;
    }
};

/// Returns whether it changed a link.
bool mendPictureLinks(SvgSurvey& survey) {
    bool hasChanged = false;
    for (pugi::xml_attribute& link : survey.pictureLinks) {
        const std::string_view address = trim(link.value());
        if (address.empty() || address.starts_with('#')) continue;
        if (!address.starts_with("data:")) {
            survey.flaws.insert("a picture that it links to is left out; export it with its pictures embedded");
        } else if (const std::optional<std::string> mended = mendedDataAddress(address)) {
            link.set_value(mended->c_str());
            hasChanged = true;
        }
    }
    return hasChanged;
}

}  // namespace

SvgDocument prepareSvg(std::string text) {
    pugi::xml_document xml;
    if (!xml.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_doctype | pugi::parse_ws_pcdata))
        return {.text = std::move(text)};
    SvgSurvey survey;
    xml.traverse(survey);
    const bool isPlainXml = survey.deepest < kDeepestSvgNesting && !survey.hasInclude &&
                            (!survey.hasEntities() || survey.hasHarmlessEntities(text));

    if (mendPictureLinks(survey)) {
        // pugixml would write the uses of an entity back as plain text.
        if (survey.hasEntities()) throw Failure("a picture in it has a wrong label or a rare format; export it as PNG");
        std::ostringstream mended;
        xml.save(mended, "", pugi::format_raw, pugi::encoding_utf8);
        text = std::move(mended).str();
    }
    for (std::string& flaw : survey.styles.flaws(survey.hasText)) survey.flaws.insert(std::move(flaw));
    return {.text = std::move(text),
            .isWellFormed = true,
            .isPlainXml = isPlainXml,
            .lostColors = survey.styles.lostColors(),
            .flaws = {survey.flaws.begin(), survey.flaws.end()}};
}

}  // namespace pvj

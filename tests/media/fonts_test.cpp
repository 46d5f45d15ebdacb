#include "media/fonts.hpp"

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

Picture wordsInFont(const std::string& font) {
    return TextProvider().decode(SourceSpec::ofText("Hamburg", font), 4000);
}

}  // namespace

TEST_CASE("a font is found by its family, with or without a style, and by the name of one font") {
    // After a comma, Pango reads no word as a part of the family.
    for (const auto& font : std::map<std::string, std::string>{{"", "Inter, Bold"},
                                                               {"Inter Extra Light", "Inter, Ultra-Light"},
                                                               {"Inter Black Italic", "Inter, Heavy Italic"},
                                                               {" inter  semi bold", "Inter, Semi-Bold"},
                                                               {"Noto Serif Bold Italic", "Noto Serif, Bold Italic"},
                                                               {"Noto Serif Bold 24", "Noto Serif, Bold"},
                                                               {"NotoSerif-BoldItalic", "Noto Serif, Bold Italic"},
                                                               {"Nonesuch, Noto Serif Bold", "Noto Serif, Bold"}}) {
        INFO(font.first);
        const Picture picture = wordsInFont(font.first);
        CHECK(picture.flaws.empty());
        CHECK(picture.levels[0].pixels == wordsInFont(font.second).levels[0].pixels);
        CHECK(picture.levels[0].pixels != wordsInFont("Nonesuch").levels[0].pixels);
    }
    // The last word of this family is a style to Pango.
    CHECK(chooseFont("Noto Sans Old Italic").description == "Noto Sans Old Italic,");
    CHECK(chooseFont("Noto Sans Old Italic Bold").description == "Noto Sans Old Italic, Bold");
}

TEST_CASE("a missing family, weight or width is named with the font that stands in") {
    for (const std::string name :
         {"Nonesuch Grotesk", "Nonesuch Roman Bold", "Inter Grotesk", "Inter Condensed", "Noto Sans Old Italic Black"})
        CHECK_MESSAGE(contains(chooseFont(name).flaw, "the font '" + name + "' is not installed"), name);
    CHECK(contains(chooseFont("Inter Condensed").flaw, "so 'Inter' stands in"));
    for (const char* name : {"Sans", "serif Bold", "Monospace", "Bold"}) CHECK(chooseFont(name).flaw.empty());
}

}  // namespace pvj::test

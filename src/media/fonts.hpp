#pragma once

#include <string>

// Any thread may call these.
namespace pvj {

/// The font that a performer means by a name.
struct FontChoice {
    /// As Pango reads fonts, with a comma after the family so that no word of the family is taken for a style.
    std::string description;
    std::string flaw{};  ///< A sentence that names the font, if it is not installed.
};

/// `name` is a family and perhaps a style, or the full name or PostScript name of one font. Empty for the default.
FontChoice chooseFont(const std::string& name);

/// Whether that family is installed, or one that the system names as its equal, as Liberation Sans is of Arial.
bool hasFontFamily(const std::string& family);
/// Such as "sans-serif", which stands for a font of the system's choice.
bool isGenericFontFamily(const std::string& family);

}  // namespace pvj

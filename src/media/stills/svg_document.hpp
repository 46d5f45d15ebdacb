#pragma once

#include <string>
#include <vector>

namespace pvj {

/// An SVG's text as librsvg is to read it, and what librsvg will get wrong in it without a word.
struct SvgDocument {
    std::string text;
    bool isWellFormed = false;
    /// Nothing in it can grow or nest without bound, so librsvg may read it without the limits of its XML parser.
    bool isPlainXml = false;
    // These are in words for the performer, each with its cure.
    std::string lostColors{};  ///< Set if some shapes would be black or missing.
    std::vector<std::string> flaws{};
};

/// Text that is not XML is passed on as it is, for librsvg to refuse. Throws Failure if a picture embedded in it cannot
/// be drawn.
SvgDocument prepareSvg(std::string text);

}  // namespace pvj

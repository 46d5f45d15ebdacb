#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "picture/video_frame.hpp"

// A still can name its colours by the numbers of ITU-T H.273, as a clip does. libvips reads only ICC profiles, and
// takes none of those for HDR. Each of these functions gives nothing if there is no such tag.
namespace pvj {

struct ColorTags {
    ColorCoding color{};               ///< Of RGB.
    std::vector<std::string> flaws{};  ///< What cannot be converted, in words for the performer.

    bool isSrgb() const {
        return color.transfer == ColorCoding::Transfer::Standard && color.primaries == ColorCoding::Primaries::Bt709 &&
               color.fullRange;
    }
};

/// The chunk `cICP`. Throws Failure if the file cannot be read.
std::optional<ColorTags> colorTagsOfPng(const std::string& path);
/// The box `nclx` of an AVIF or HEIC.
std::optional<ColorTags> colorTagsOfHeif(const std::string& path);
/// Only of HDR and of BT.2020. For all else libjxl makes an ICC profile.
std::optional<ColorTags> colorTagsOfJpegXl(std::string_view fileStart);
/// The tag `cicp` of an ICC profile, and only of HDR.
std::optional<ColorTags> hdrTagsOfProfile(std::span<const std::uint8_t> profile);

}  // namespace pvj

#pragma once

#include "base/files.hpp"
#include "picture/picture.hpp"

namespace pvj {

/// A file with more pixels is refused from its header alone.
inline constexpr std::size_t kMaxImagePixels = 250'000'000;

/// Photos and drawings, through libvips.
class StillSource : public PictureSource {
public:
    StillSource();
    Picture decode(const std::string& path, std::size_t maxPixels) const override;
    double probe(const std::string& path) const override;
};

/// `image` has straight alpha, which is left out of the file when it is all opaque. Throws Failure.
void savePng(const Image& image, const Path& file);

}  // namespace pvj

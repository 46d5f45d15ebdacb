#pragma once

#include "base/files.hpp"
#include "picture/source_provider.hpp"

namespace pvj {

/// A file with more pixels is refused from its header alone.
inline constexpr std::size_t kMaxImagePixels = 250'000'000;

/// Photos and drawings, through libvips.
class StillProvider : public SourceProvider {
public:
    StillProvider();
    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override;
    double probe(const SourceSpec& source) const override;
};

/// `image` has straight alpha, which is left out of the file when it is all opaque. Throws Failure.
void savePng(const Image& image, const Path& file);

}  // namespace pvj

#pragma once

#include <optional>

#include "base/files.hpp"
#include "picture/source_provider.hpp"

namespace pvj {

enum class StillFormat { Jpeg, Png, Webp, Tiff, Heif, JpegXl, Svg };

/// What libvips takes the file's content for. Throws Failure if it cannot be read.
std::optional<StillFormat> stillFormatOf(const std::string& path);

/// Photos and drawings, through libvips.
class StillProvider : public SourceProvider {
public:
    StillProvider();
    bool takes(const SourceSpec& source) const override { return source.isFile(); }
    /// False for an animation, and for a format that libvips does not read.
    bool knowsContent(const SourceSpec& source) const override;
    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override;
    SourceFacts probe(const SourceSpec& source) const override;
};

/// `image` has straight alpha, which is left out of the file when it is all opaque. Throws Failure.
void savePng(const Image& image, const Path& file);
/// Without alpha. `quality` is from 1 to 100. Throws Failure.
std::string encodeJpeg(const Image& image, int quality);

}  // namespace pvj

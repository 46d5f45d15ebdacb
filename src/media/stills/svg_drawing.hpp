#pragma once

#include <string>

#include "media/stills/vips.hpp"
#include "picture/source_spec.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): librsvg's own names
struct _RsvgHandle;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace pvj {

/// An SVG, through librsvg. libvips is not used for it, since it rounds a drawing's size to whole units and may leave
/// the last row of pixels half covered.
class SvgDrawing {
public:
    /// Throws Failure if it cannot be read, or would be drawn wrong as a whole.
    explicit SvgDrawing(const SourceSpec& source);

    double aspect() const { return width_ / height_; }
    /// A drawing has no size of its own, so it gets all the pixels that it may have. Throws Failure.
    Picture draw(std::size_t maxPixels) const;

private:
    void measure();
    Size sizeWithin(std::size_t maxPixels) const;

    bool isForShader_;
    std::unique_ptr<_RsvgHandle, vips::Unref> handle_;
    double width_ = 0, height_ = 0;  ///< In the units of CSS, of which 96 make an inch.
    std::vector<std::string> flaws_;
};

}  // namespace pvj

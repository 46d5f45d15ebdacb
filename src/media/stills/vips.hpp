#pragma once

#include <memory>
#include <span>

#include "picture/picture.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): libvips' own names
struct _VipsImage;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

/// Owners of libvips' objects, and the steps from any of its images to a picture. All may throw Failure.
namespace pvj::vips {

struct Unref {
    void operator()(void* object) const;
};
using ImagePointer = std::unique_ptr<_VipsImage, Unref>;

/// Only the first call does anything.
void start();
/// With the last thing that libvips has said, which may be about another thread's picture.
[[noreturn]] void throwError();

/// Runs a libvips operation, given as a function of its output image.
template <typename Operation>
ImagePointer run(Operation operation) {
    _VipsImage* result = nullptr;
    if (operation(&result) != 0) throwError();
    return ImagePointer(result);
}

/// Of a texture.
inline constexpr double kLongestSide = 8192;

/// Once its orientation has been applied.
Size uprightSizeOf(_VipsImage& image);
/// Never larger than it is.
Size sizeWithin(Size size, std::size_t maxPixels);
/// Its ICC profile, which lives as long as the image does. Empty if it has none.
std::span<const std::uint8_t> profileOf(_VipsImage& image);
inline bool hasProfile(_VipsImage& image) {
    return !profileOf(image).empty();
}

/// `stride` is the bytes from one row to the next.
ImagePointer copyOfRgba(const std::uint8_t* pixels, Size size, std::size_t stride);
/// The image in sRGB, with its numbers read as `color` says and not as its ICC profile does. It is computed on demand.
ImagePointer mappedToSrgb(_VipsImage& image, const ColorCoding& color);
/// Computes the pixels, in sRGB.
Picture toPicture(_VipsImage& image, bool isForShader);
/// For an image at its full size.
Picture shrunkPicture(_VipsImage& image, std::size_t maxPixels, bool isForShader = false);

}  // namespace pvj::vips

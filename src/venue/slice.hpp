#pragma once

#include <string>

#include "venue/crop.hpp"
#include "venue/projection.hpp"

namespace pvj {

inline constexpr std::size_t kMaxSlices = 64;

/// Whole pixels, from the top left.
struct PixelPlace {
    static constexpr int kFurthest = 16384;

    int left = 0, top = 0, width = 1, height = 1;
    bool operator==(const PixelPlace&) const = default;

    Size size() const { return {width, height}; }
    int right() const { return left + width; }
    int bottom() const { return top + height; }
    Crop asSharesOf(Size whole) const;
    /// The box that is nearest to those shares, within the limits of a box.
    static PixelPlace nearest(const Crop& shares, Size whole);
};

/// What an output's pixels and the canvas's are counted in.
struct OutputSizes {
    Size canvas{1, 1};
    Size window{1, 1};
};

/// A part of the canvas, and its place on an output. The part always fills that place.
struct Slice {
    /// A share of the canvas that is less than one of its pixels.
    static constexpr double kLeastSide = 1e-4;

    std::string name{};
    Crop crop{};
    /// Its corners, mesh, rotation, flips and soft edges count. The tone is the output's.
    Projection projection{.fit = Fit::Stretch};
    /// These stand in for the crop and for the corners. An LED processor counts pixels, whatever the signal's size.
    std::optional<PixelPlace> from{}, to{};
    bool operator==(const Slice&) const = default;
};

/// The same slice with a crop and corners in place of its pixels.
Slice inShares(Slice slice, OutputSizes sizes);
/// As `inShares`, for a slice that is to be saved so. Nothing if shares cannot hold it, as when it lies far outside.
std::optional<Slice> storableInShares(const Slice& slice, OutputSizes sizes);
/// The same slice, as nearly as upright boxes of pixels can hold it.
Slice inPixels(Slice slice, OutputSizes sizes);
/// Whether its place is an upright box of whole pixels, with no mesh.
bool fillsWholePixels(const Slice& slice, OutputSizes sizes);
/// Whether each of its pixels on the output is one pixel of the canvas.
bool isPixelForPixel(const Slice& slice, OutputSizes sizes);
/// The lengths of its top side and its left side on the output, in pixels.
Size drawnSizeOf(const Slice& slice, OutputSizes sizes);

}  // namespace pvj

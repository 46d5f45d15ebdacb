#pragma once

#include <span>

#include "render/portal_shape.hpp"

namespace pvj {

/// In tiles from the bottom left; right and top are exclusive. The vertex shader reads it as it is.
struct TileRect {
    std::uint16_t left = 0, bottom = 0, right = 0, top = 0;
};

/// Rectangles of one portal that share a shader variant.
struct TileBatch {
    std::size_t portal = 0;
    Cover cover = Cover::Rim;
    std::size_t first = 0, count = 0;
};

/// Divides the screen into tiles, and finds for each portal those it shows in and the cheapest way to draw each.
class TilePlanner {
public:
    void begin(Size pixels);
    /// Portals come near to far. `opaque`: where it is solid, it hides all behind it.
    /// Returns the part of the portal's plane that will be drawn, if any.
    std::optional<Box> add(std::size_t portal, const PortalShape& shape, bool opaque, const NoiseBounds& noise);

    std::span<const TileRect> rects() const { return rects_; }
    /// Near to far.
    std::span<const TileBatch> batches() const { return batches_; }
    /// In clip space.
    float tileWidth() const { return tileWidth_; }
    float tileHeight() const { return tileHeight_; }

private:
    /// Grows rectangles out of the runs of tiles in successive rows.
    class RectBuilder {
    public:
        void addRun(TileRect run);
        std::vector<TileRect> rects;
    };

    TileRect tilesUnder(const Box& clip) const;
    Box onPlane(const PortalShape& shape, const TileRect& tiles) const;

    Size tiles_;
    float tileWidth_ = 0, tileHeight_ = 0;
    std::vector<std::uint8_t> hidden_;
    std::array<RectBuilder, 4> byCover_;
    std::vector<TileRect> rects_;
    std::vector<TileBatch> batches_;
};

}  // namespace pvj

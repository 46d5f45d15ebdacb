#pragma once

#include <limits>
#include <span>

#include "render/portal/portal_shape.hpp"

namespace pvj {

/// In tiles from the bottom left; right and top are exclusive. The vertex shader reads it as it is.
struct TileRect {
    std::uint16_t left = 0, bottom = 0, right = 0, top = 0;

    int count() const { return (right - left) * (top - bottom); }
};

/// Rectangles that one draw call covers.
struct TileBatch {
    std::size_t portal = 0;
    TileContent content = TileContent::Rim;
    bool farthest = false;  ///< Only the background lies behind it.
    bool nearest = false;   ///< Nothing lies in front of it, so it makes the finished pixels.
    std::size_t first = 0, count = 0;
};

/// Small tiles save shading, and cost planning and draw calls.
struct TileCosts {
    int rows = 1;                                       ///< About so many rows of tiles are worth their cost.
    int largestSide = std::numeric_limits<int>::max();  ///< In pixels. A larger picture gets more rows.
    int pixelsPerDraw = 0;      ///< A cheaper shader must have more pixels than this to pay for its draw call.
    bool marksFarthest = true;  ///< That saves the blending, and costs draw calls.
};

/// One of the equal strips into which the rows of tiles are divided, counted from the bottom.
struct TileBand {
    int index = 0;
    int count = 1;
};

/// Divides the screen into tiles, and finds for each portal those it shows in and the cheapest way to draw each.
class TilePlanner {
public:
    /// Starts a plan that holds only the tiles of the band.
    void begin(Size pixels, TileCosts costs, TileBand band = {});
    /// Portals come near to far. `opaque`: where it is solid, it hides all behind it.
    /// Returns the part of the portal's plane that will be drawn, if any.
    std::optional<Box> add(std::size_t portal, const PortalShape& shape, bool opaque, const NoiseBounds& noise);
    /// Turns the tiles into batches. Without `markNearest`, none is nearest.
    void finish(bool markNearest);

    std::span<const TileRect> rects() const { return rects_; }
    /// Far to near.
    std::span<const TileBatch> batches() const { return batches_; }
    /// The tiles that no batch fills, and that have to be cleared for that reason.
    std::span<const TileRect> bareRects() const { return bareRects_; }
    /// All the tiles of the band.
    TileRect band() const { return band_; }
    /// In pixels.
    int tileSide() const { return tileSide_; }
    /// In clip space.
    float tileWidth() const { return tileWidth_; }
    float tileHeight() const { return tileHeight_; }

private:
    struct Tile {
        std::uint16_t portals = 0;  ///< Counts up near to far, then down far to near.
        bool started = false;
        bool hidden = false;
    };
    struct Footprint {
        std::size_t portal;
        TileRect area;
        std::size_t firstContent;
    };

    TileRect tilesUnder(const Box& clip) const;
    Box onPlane(const PortalShape& shape, const TileRect& tiles) const;
    Tile* row(int index) { return &tiles_[Size{band_.right, index - band_.bottom}.area()]; }
    void batch(const Footprint& footprint, bool markNearest);
    void joinSmallBatches();
    void findBareRects();

    TileRect band_;
    int tileSide_ = 0;
    int tilesPerDraw_ = 0;
    bool marksFarthest_ = true;
    float tileWidth_ = 0, tileHeight_ = 0;
    std::vector<Tile> tiles_;  ///< Of the band.
    std::vector<Footprint> footprints_;
    std::vector<TileContent> contents_;
    std::array<std::vector<TileRect>, 16> byKind_;  ///< By TileContent, plus 4 when farthest, plus 8 when nearest.
    std::vector<TileRect> rects_;
    std::vector<TileBatch> batches_;
    std::vector<TileRect> bareRects_;
};

}  // namespace pvj

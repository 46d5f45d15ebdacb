#include "render/portal/tile_planner.hpp"

#include <utility>

namespace pvj {
namespace {

/// Added to a TileContent to give a tile's kind.
constexpr std::size_t kFarthest = 4, kNearest = 8;

/// Grows a rectangle of the row below where one fits.
void addRun(std::vector<TileRect>& rects, TileRect run) {
    constexpr std::size_t kRectsSearched = 6;
    for (std::size_t back = 1; back <= std::min(rects.size(), kRectsSearched); ++back) {
        TileRect& below = rects[rects.size() - back];
        if (below.top == run.bottom && below.left == run.left && below.right == run.right) {
            below.top = run.top;
            return;
        }
    }
    rects.push_back(run);
}

}  // namespace

void TilePlanner::begin(Size pixels, TileCosts costs, TileBand band) {
    constexpr int kPixelBlock = 16;
    const int wantedSide = std::min(std::max(pixels.height, pixels.width * 9 / 16) / costs.rows, costs.largestSide);
    const int side = std::max(1, (wantedSide + kPixelBlock - 1) / kPixelBlock) * kPixelBlock;
    tileSide_ = side;
    const Size grid{(pixels.width + side - 1) / side, (pixels.height + side - 1) / side};
    band_ = {.bottom = static_cast<std::uint16_t>(grid.height * band.index / band.count),
             .right = static_cast<std::uint16_t>(grid.width),
             .top = static_cast<std::uint16_t>(grid.height * (band.index + 1) / band.count)};
    tileWidth_ = 2.0F * static_cast<float>(side) / static_cast<float>(pixels.width);
    tileHeight_ = 2.0F * static_cast<float>(side) / static_cast<float>(pixels.height);
    tilesPerDraw_ = costs.pixelsPerDraw / (side * side);
    marksFarthest_ = costs.marksFarthest;
    tiles_.assign(static_cast<std::size_t>(band_.count()), {});
    footprints_.clear();
    contents_.clear();
    rects_.clear();
    batches_.clear();
    bareRects_.clear();
}

TileRect TilePlanner::tilesUnder(const Box& clip) const {
    const auto within = [](float tiles, float first, float end) {
        return static_cast<std::uint16_t>(std::clamp(tiles, first, end));
    };
    return {within((clip.x - clip.halfWidth + 1) / tileWidth_, band_.left, band_.right),
            within((clip.y - clip.halfHeight + 1) / tileHeight_, band_.bottom, band_.top),
            within((clip.x + clip.halfWidth + 1) / tileWidth_ + 1, band_.left, band_.right),
            within((clip.y + clip.halfHeight + 1) / tileHeight_ + 1, band_.bottom, band_.top)};
}

Box TilePlanner::onPlane(const PortalShape& shape, const TileRect& tiles) const {
    const float halfWidth = static_cast<float>(tiles.right - tiles.left) * tileWidth_ / 2;
    const float halfHeight = static_cast<float>(tiles.top - tiles.bottom) * tileHeight_ / 2;
    const float x = static_cast<float>(tiles.left) * tileWidth_ + halfWidth - 1;
    const float y = static_cast<float>(tiles.bottom) * tileHeight_ + halfHeight - 1;
    const std::array<float, 4>& axes = shape.axes;
    return {shape.originX + x * axes[0] + y * axes[2], shape.originY + x * axes[1] + y * axes[3],
            halfWidth * std::abs(axes[0]) + halfHeight * std::abs(axes[2]),
            halfWidth * std::abs(axes[1]) + halfHeight * std::abs(axes[3])};
}

// Portals come near to far. Each tile under the portal is judged, unless a nearer portal is already solid there. The
// verdicts are kept for `finish`, and each tile counts the portals that show in it.
std::optional<Box> TilePlanner::add(std::size_t portal, const PortalShape& shape, bool opaque,
                                    const NoiseBounds& noise) {
    const TileRect area = tilesUnder(shape.reach);
    if (area.count() == 0) return std::nullopt;
    const std::size_t firstContent = contents_.size();
    contents_.resize(firstContent + static_cast<std::size_t>(area.count()));
    TileContent* content = contents_.data() + firstContent;
    bool shows = false;
    for (std::uint16_t y = area.bottom; y < area.top; ++y) {
        Box box = onPlane(shape,
                          {area.left, y, static_cast<std::uint16_t>(area.left + 1), static_cast<std::uint16_t>(y + 1)});
        for (Tile& tile : std::span(row(y) + area.left, row(y) + area.right)) {
            const TileVerdict verdict = tile.hidden ? TileVerdict{} : shape.judge(box, noise);
            box.x += shape.axes[0] * tileWidth_;
            box.y += shape.axes[1] * tileWidth_;
            *content++ = verdict.content;
            if (verdict.content == TileContent::Nothing) continue;
            shows = true;
            ++tile.portals;
            tile.hidden = opaque && verdict.solid;
        }
    }
    if (!shows) {
        contents_.resize(firstContent);
        return std::nullopt;
    }
    footprints_.push_back({portal, area, firstContent});

    const Box seen = onPlane(shape, area);
    const float left = std::max(seen.x - seen.halfWidth, -shape.drawnHalfWidth);
    const float right = std::min(seen.x + seen.halfWidth, shape.drawnHalfWidth);
    const float bottom = std::max(seen.y - seen.halfHeight, -shape.drawnHalfHeight);
    const float top = std::min(seen.y + seen.halfHeight, shape.drawnHalfHeight);
    return Box{(left + right) / 2, (bottom + top) / 2, (right - left) / 2, (top - bottom) / 2};
}

// The rim's shader is right for any tile. So a few tiles of fog or of picture join the rim, where a draw call of their
// own would cost more than their cheaper shader saves.
void TilePlanner::joinSmallBatches() {
    for (std::size_t place = 0; place < byKind_.size(); place += kFarthest) {
        std::vector<TileRect>& rim = byKind_[place + static_cast<std::size_t>(TileContent::Rim)];
        for (const TileContent content : {TileContent::Fog, TileContent::Picture}) {
            std::vector<TileRect>& rects = byKind_[place + static_cast<std::size_t>(content)];
            int tiles = 0;
            for (const TileRect& rect : rects) tiles += rect.count();
            // A portal with no window is all picture, and must not get a rim.
            if (tiles > tilesPerDraw_ || (content == TileContent::Picture && rim.empty())) continue;
            rim.insert(rim.end(), rects.begin(), rects.end());
            rects.clear();
        }
    }
}

// Portals now come far to near. The first to reach a tile is its farthest, and the one that takes the tile's count down
// to zero is its nearest. With its content, that gives each tile one of 16 kinds. Neighbours of one kind in a row join
// into a run, runs join into rectangles, and all rectangles of a kind become one draw call.
void TilePlanner::batch(const Footprint& footprint, bool markNearest) {
    const TileRect& area = footprint.area;
    const TileContent* content = &contents_[footprint.firstContent];
    const auto kindAt = [this, &content, markNearest](Tile& tile) {
        auto kind = static_cast<std::size_t>(*content++);
        if (kind == 0) return kind;
        if (marksFarthest_ && !std::exchange(tile.started, true)) kind += kFarthest;
        --tile.portals;
        if (markNearest && tile.portals == 0) kind += kNearest;
        return kind;
    };
    for (std::uint16_t y = area.bottom; y < area.top; ++y) {
        Tile* tiles = row(y);
        std::size_t running = 0;
        std::uint16_t start = area.left;
        for (std::uint16_t x = area.left; x <= area.right; ++x) {
            const std::size_t kind = x < area.right ? kindAt(tiles[x]) : 0;
            if (kind == running) continue;
            if (running != 0) addRun(byKind_[running], {start, y, x, static_cast<std::uint16_t>(y + 1)});
            start = x;
            running = kind;
        }
    }
    joinSmallBatches();
    for (std::size_t kind = 1; kind < byKind_.size(); ++kind) {
        std::vector<TileRect>& found = byKind_[kind];
        if (found.empty()) continue;
        batches_.push_back({.portal = footprint.portal,
                            .content = static_cast<TileContent>(kind % kFarthest),
                            .farthest = (kind & kFarthest) != 0,
                            .nearest = (kind & kNearest) != 0,
                            .first = rects_.size(),
                            .count = found.size()});
        rects_.insert(rects_.end(), found.begin(), found.end());
        found.clear();
    }
}

void TilePlanner::findBareRects() {
    const std::uint16_t columns = band_.right;
    for (std::uint16_t y = band_.bottom; y < band_.top; ++y) {
        const Tile* tiles = row(y);
        std::uint16_t start = 0;
        for (std::uint16_t x = 0; x <= columns; ++x) {
            if (x < columns && !tiles[x].started) continue;
            if (start < x) addRun(bareRects_, {start, y, x, static_cast<std::uint16_t>(y + 1)});
            start = x + 1;
        }
    }
}

void TilePlanner::finish(bool markNearest) {
    for (auto footprint = footprints_.rbegin(); footprint != footprints_.rend(); ++footprint)
        batch(*footprint, markNearest);
    findBareRects();
}

}  // namespace pvj

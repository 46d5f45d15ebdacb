#include "render/tile_planner.hpp"

namespace pvj {

void TilePlanner::begin(Size pixels) {
    // Smaller tiles save shading and cost planning. About this many rows balances the two.
    constexpr int kRows = 54;
    constexpr int kPixelBlock = 8;
    const int side =
        std::max(2, (std::max(pixels.height, pixels.width * 9 / 16) / kRows + kPixelBlock - 1) / kPixelBlock) *
        kPixelBlock;
    tiles_ = {(pixels.width + side - 1) / side, (pixels.height + side - 1) / side};
    tileWidth_ = 2.0F * static_cast<float>(side) / static_cast<float>(pixels.width);
    tileHeight_ = 2.0F * static_cast<float>(side) / static_cast<float>(pixels.height);
    hidden_.assign(tiles_.area(), 0);
    rects_.clear();
    batches_.clear();
}

void TilePlanner::RectBuilder::addRun(TileRect run) {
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

TileRect TilePlanner::tilesUnder(const Box& clip) const {
    const auto index = [](float tiles, int count) {
        return static_cast<std::uint16_t>(std::clamp(tiles, 0.0F, static_cast<float>(count)));
    };
    return {index((clip.x - clip.halfWidth + 1) / tileWidth_, tiles_.width),
            index((clip.y - clip.halfHeight + 1) / tileHeight_, tiles_.height),
            index((clip.x + clip.halfWidth + 1) / tileWidth_ + 1, tiles_.width),
            index((clip.y + clip.halfHeight + 1) / tileHeight_ + 1, tiles_.height)};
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

std::optional<Box> TilePlanner::add(std::size_t portal, const PortalShape& shape, bool opaque,
                                    const NoiseBounds& noise) {
    const TileRect area = tilesUnder(shape.reach);
    const float stepX = shape.axes[0] * tileWidth_;
    const float stepY = shape.axes[1] * tileWidth_;
    for (std::uint16_t row = area.bottom; row < area.top; ++row) {
        std::uint8_t* hidden = &hidden_[static_cast<std::size_t>(row) * static_cast<std::size_t>(tiles_.width)];
        TileRect run{area.left, row, static_cast<std::uint16_t>(area.left + 1), static_cast<std::uint16_t>(row + 1)};
        Box tile = onPlane(shape, run);
        Cover running = Cover::Nothing;
        for (std::uint16_t column = area.left; column <= area.right; ++column, tile.x += stepX, tile.y += stepY) {
            const TileVerdict verdict =
                column == area.right || hidden[column] != 0 ? TileVerdict{} : shape.judge(tile, noise);
            if (opaque && verdict.solid) hidden[column] = 1;
            if (verdict.cover == running) continue;
            run.right = column;
            if (running != Cover::Nothing) byCover_[static_cast<std::size_t>(running)].addRun(run);
            run.left = column;
            running = verdict.cover;
        }
    }

    const std::size_t rectsBefore = rects_.size();
    for (const Cover cover : {Cover::Fog, Cover::Rim, Cover::Picture}) {
        std::vector<TileRect>& found = byCover_[static_cast<std::size_t>(cover)].rects;
        if (!found.empty()) batches_.push_back({portal, cover, rects_.size(), found.size()});
        rects_.insert(rects_.end(), found.begin(), found.end());
        found.clear();
    }
    if (rects_.size() == rectsBefore) return std::nullopt;

    const Box seen = onPlane(shape, area);
    const float left = std::max(seen.x - seen.halfWidth, -shape.planeHalfWidth);
    const float right = std::min(seen.x + seen.halfWidth, shape.planeHalfWidth);
    const float bottom = std::max(seen.y - seen.halfHeight, -shape.planeHalfHeight);
    const float top = std::min(seen.y + seen.halfHeight, shape.planeHalfHeight);
    return Box{(left + right) / 2, (bottom + top) / 2, (right - left) / 2, (top - bottom) / 2};
}

}  // namespace pvj

#include "picture/distance_field.hpp"

#include <array>
#include <limits>

#include "base/diagnostics.hpp"

namespace pvj {
namespace {

/// A piece of the outline, no longer than a texel's diagonal.
struct Segment {
    float x = 0, y = 0, alongX = 0, alongY = 0;
    float inverseSquaredLength = 0;

    float squaredDistanceTo(int column, int row) const {
        const float toX = static_cast<float>(column) - x;
        const float toY = static_cast<float>(row) - y;
        const float share = std::clamp((toX * alongX + toY * alongY) * inverseSquaredLength, 0.0F, 1.0F);
        const float offX = toX - share * alongX;
        const float offY = toY - share * alongY;
        return offX * offX + offY * offY;
    }
};

// First the outline is traced as short segments, one or two in each square of four texels whose signs differ
// (marching squares). Their ends are interpolated, so the outline is placed to a fraction of a texel. The texels
// around a segment measure their distance to it. Then two sweeps, down and up, let each texel try the nearest
// segments of its neighbours, which carries them across the whole grid.
class DistanceFinder {
public:
    explicit DistanceFinder(const FloatGrid& coverage)
        : coverage_(coverage),
          squared_(coverage.size, std::numeric_limits<float>::max()),
          nearest_(coverage.size.area(), kNone) {}

    FloatGrid run() {
        const Size size = coverage_.size;
        for (int y = 0; y + 1 < size.height; ++y) {
            for (int x = 0; x + 1 < size.width; ++x) traceSquare(x, y);
        }
        if (segments_.empty()) throw Failure("its lines are too fine to make an outline");
        for (int y = 0; y < size.height; ++y) sweepRow(y, y - 1);
        for (int y = size.height - 1; y >= 0; --y) sweepRow(y, y + 1);
        for (std::size_t at = 0; at < squared_.values.size(); ++at)
            squared_.values[at] = std::sqrt(squared_.values[at]) * (coverage_.values[at] > 0 ? -1.0F : 1.0F);
        return std::move(squared_);
    }

private:
    static constexpr int kNone = -1;

    void traceSquare(int x, int y) {
        constexpr std::array<std::array<int, 2>, 5> kAround{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
        std::array<Point, 4> crossings{};
        std::size_t count = 0;
        for (std::size_t side = 0; side < 4; ++side) {
            const auto [fromX, fromY] = kAround[side];
            const auto [toX, toY] = kAround[side + 1];
            const double from = coverage_.at(x + fromX, y + fromY);
            const double to = coverage_.at(x + toX, y + toY);
            if ((from > 0) == (to > 0)) continue;
            const double share = from / (from - to);
            crossings[count++] = {x + fromX + share * (toX - fromX), y + fromY + share * (toY - fromY)};
        }
        for (std::size_t first = 0; first < count; first += 2) addSegment(crossings[first], crossings[first + 1], x, y);
    }

    void addSegment(Point from, Point to, int x, int y) {
        const auto alongX = static_cast<float>(to.x - from.x);
        const auto alongY = static_cast<float>(to.y - from.y);
        segments_.push_back({.x = static_cast<float>(from.x),
                             .y = static_cast<float>(from.y),
                             .alongX = alongX,
                             .alongY = alongY,
                             .inverseSquaredLength = 1 / std::max(alongX * alongX + alongY * alongY, 1e-12F)});
        for (int row = std::max(y - 1, 0); row < std::min(y + 3, coverage_.size.height); ++row) {
            for (int column = std::max(x - 1, 0); column < std::min(x + 3, coverage_.size.width); ++column)
                offer(column, row, static_cast<int>(segments_.size()) - 1);
        }
    }

    void offer(int x, int y, int segment) {
        const std::size_t at = squared_.indexOf(x, y);
        if (segment == kNone || segment == nearest_[at]) return;
        const float squared = segments_[static_cast<std::size_t>(segment)].squaredDistanceTo(x, y);
        if (squared >= squared_.values[at]) return;
        squared_.values[at] = squared;
        nearest_[at] = segment;
    }

    void sweepRow(int y, int finishedRow) {
        const int last = coverage_.size.width - 1;
        const auto nearestAt = [&](int column, int row) { return nearest_[squared_.indexOf(column, row)]; };
        const bool hasFinishedRow = finishedRow >= 0 && finishedRow < coverage_.size.height;
        for (int x = 0; x <= last; ++x) {
            if (x > 0) offer(x, y, nearestAt(x - 1, y));
            if (!hasFinishedRow) continue;
            for (int column = std::max(x - 1, 0); column <= std::min(x + 1, last); ++column)
                offer(x, y, nearestAt(column, finishedRow));
        }
        for (int x = last - 1; x >= 0; --x) offer(x, y, nearestAt(x + 1, y));
    }

    const FloatGrid& coverage_;
    std::vector<Segment> segments_;
    FloatGrid squared_;
    std::vector<int> nearest_;  ///< For each texel, an index into `segments_`.
};

}  // namespace

FloatGrid signedDistances(const FloatGrid& coverage) {
    return DistanceFinder(coverage).run();
}

}  // namespace pvj

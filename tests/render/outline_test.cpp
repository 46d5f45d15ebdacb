#include <cstring>

#include "picture/mask_field.hpp"
#include "render/portal/window_outline.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// A repeatable stream of numbers.
struct Dice {
    std::uint64_t seed = 0, count = 0;
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(randomAt(seed, ++count) % 100'001) / 100'000;
    }
};

/// A ring from radius 0.4 to 0.8 around x = 0.5, in a picture twice as wide as high. Lengths are in half heights.
double toRing(Point point) {
    return std::abs(std::hypot(point.x - 0.5, point.y) - 0.6) - 0.2;
}

Picture ringPicture(bool hasAlpha) {
    Image image{.size = {400, 200}, .pixels = {}};
    for (int y = 0; y < 200; ++y) {
        for (int x = 0; x < 400; ++x) {
            const double inside = saturate(0.5 - 100 * toRing({(x - 199.5) / 100, (99.5 - y) / 100}));
            const auto level = static_cast<std::uint8_t>(std::lround(255 * inside));
            const std::uint8_t grey = hasAlpha ? 0 : level;
            image.pixels.insert(image.pixels.end(), {grey, grey, grey, hasAlpha ? level : std::uint8_t{255}});
        }
    }
    return preparePicture(image);
}

/// Measures every side. The star is made of triangles around its centre, so a point is inside if it lies behind the
/// side that its direction meets.
double toStar(Point point, const LayerValues& values) {
    const int corners = 2 * static_cast<int>(values["sides"]);
    const double waist = values.shape() == WindowShape::Star ? values["star_waist"] : 1;
    const auto corner = [&](int index) {
        const double radius = values["size"] * (index % 2 == 0 ? 1 : waist * std::cos(kTurn / corners));
        return Point{radius * std::sin(kTurn * index / corners), radius * std::cos(kTurn * index / corners)};
    };
    const auto facing = static_cast<int>(wrap(std::atan2(point.x, point.y) / kTurn, 1) * corners);
    double nearest = 1e9;
    bool isInside = false;
    for (int index = 0; index < corners; ++index) {
        const Point from = corner(index);
        const Point side{corner(index + 1).x - from.x, corner(index + 1).y - from.y};
        const Point off{point.x - from.x, point.y - from.y};
        const double along = saturate((off.x * side.x + off.y * side.y) / (side.x * side.x + side.y * side.y));
        nearest = std::min(nearest, std::hypot(off.x - along * side.x, off.y - along * side.y));
        if (index == facing) isInside = side.x * off.y - side.y * off.x < 0;
    }
    return isInside ? -nearest : nearest;
}

double toBox(Point point, const LayerValues& values) {
    const double x = std::abs(point.x) - values["size"] * values["aspect"] + values["radius"];
    const double y = std::abs(point.y) - values["size"] + values["radius"];
    return std::hypot(std::max(x, 0.0), std::max(y, 0.0)) + std::min(std::max(x, y), 0.0) - values["radius"];
}

double trueDistance(Point point, const LayerValues& values) {
    const double maskScale = values["size"] * std::min(1.0, values["aspect"] / 2);
    switch (values.shape()) {
        case WindowShape::Box: return toBox(point, values);
        case WindowShape::Circle: return std::hypot(point.x, point.y) - values["size"];
        case WindowShape::Mask: return maskScale * toRing({point.x / maskScale, point.y / maskScale});
        default: return toStar(point, values);
    }
}

}  // namespace

TEST_CASE("a tile's bounds hold the distance at every point of it, for every shape") {
    const Picture field = makeMaskField(ringPicture(true), 200'000);
    LayerValues values = ShowRig("layers: [{name: a, image: a.jpg}]").portal().values;
    Dice dice;
    for (int trial = 0; trial < 1500; ++trial) {
        values["shape"] = trial % 5;
        values["size"] = dice.between(0.1, 1.5);
        values["aspect"] = dice.between(0.5, 3);
        values["radius"] = dice.between(0, 1);
        values["sides"] = std::round(dice.between(3, kMaxSides));
        values["star_waist"] = dice.between(0.01, 1);
        values["invert"] = trial % 2;
        const WindowOutline outline(values, field.mask.get());
        // Beyond its field a mask's distance is an estimate, which the tests of pixels cover.
        const double room = values.shape() == WindowShape::Mask ? 0.8 : 2;
        const double size = dice.between(0.001, 0.2) * outline.halfHeight;
        const Point centre{dice.between(-room, room) * outline.halfWidth,
                           dice.between(-room, room) * outline.halfHeight};
        const Interval bounds = outline.distances({static_cast<float>(centre.x), static_cast<float>(centre.y),
                                                   static_cast<float>(size), static_cast<float>(size)});
        INFO("trial ", trial);
        REQUIRE(bounds.high - bounds.low < 3 * size + 0.15 * values["size"]);
        for (int sample = 0; sample < 25; ++sample) {
            const int column = sample % 5 - 2;
            const int row = sample / 5 - 2;
            const double distance =
                outline.sign * trueDistance({centre.x + column * size / 2, centre.y + row * size / 2}, values);
            REQUIRE(Range{bounds.low - 1e-4, bounds.high + 1e-4}.contains(distance));
        }
    }
}

TEST_CASE("a mask's field is true to a third of a pixel, from alpha or from white, and finds its openings") {
    for (const bool hasAlpha : {true, false}) {
        const Picture field = makeMaskField(ringPicture(hasAlpha), 400'000);
        const MaskOutline& outline = *field.mask;
        const Size size = field.levels.front().size;
        std::vector<float> texels(size.area());
        std::memcpy(texels.data(), field.levels.front().pixels.data(), texels.size() * sizeof(float));
        double worst = 0;
        auto texel = texels.begin();
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const Point point{(2.0 * x / (size.width - 1) - 1) * outline.halfWidth,
                                  (1 - 2.0 * y / (size.height - 1)) * outline.halfHeight};
                worst = std::max(worst, std::abs(*texel++ - toRing(point)));
            }
        }
        CHECK(worst < 0.01 / 3);
        CHECK(std::abs(outline.openings.inside.radius - 0.2) < 0.03);
        CHECK(toRing(outline.openings.outside.centre) > 0.35);
    }
}

TEST_CASE("a picture with no outline is no mask") {
    CHECK_THROWS_WITH_AS(makeMaskField(preparePicture({{2, 1}, {9, 9, 9, 255, 9, 9, 9, 255}}), 10'000),
                         "it is the same all over, so it has no outline", Failure);
}

}  // namespace pvj::test

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

using Rgb = std::array<int, 3>;

/// A red mark in the top left quarter of a grey picture.
Image project(const Projection& projection) {
    PixelRig rig(
        "master: {background: '#808080'}\nlayers: [{name: a, image: 'ff0000', x: -0.5, y: 0.5, scale: 0.4, "
        "fog_density: 0}]",
        {200, 100});
    rig.offline.projection = projection;
    return rig.draw();
}

}  // namespace

TEST_CASE("a corner pin has true perspective: the centre is where the diagonals cross") {
    Projection projection;
    projection.corners = {{{0.3, 0.1}, {0.7, 0.1}, {1, 0.9}, {0, 0.9}}};
    const auto map = [matrix = projection.outputToQuad()](Point at) {
        const double w = matrix[6] * at.x + matrix[7] * at.y + matrix[8];
        return Point{(matrix[0] * at.x + matrix[1] * at.y + matrix[2]) / w,
                     (matrix[3] * at.x + matrix[4] * at.y + matrix[5]) / w};
    };
    for (std::size_t at = 0; at < 4; ++at) {
        CHECK(map(projection.corners[at]).x == Approx(Projection{}.corners[at].x));
        CHECK(map(projection.corners[at]).y == Approx(Projection{}.corners[at].y));
    }
    CHECK(map({0.5, 0.1 + 0.8 * 0.4 / 1.4}).y == Approx(0.5));
    const Image image = project(projection);
    CHECK(pixelAt(image, 20, 20) == Rgb{0, 0, 0});
    CHECK(pixelAt(image, 20, 85) == Rgb{128, 128, 128});
}

TEST_CASE("flips, rotation and fit put the picture where they say") {
    Projection projection;
    projection.flipX = true;
    CHECK(pixelAt(project(projection), 125, 25) == Rgb{255, 0, 0});
    projection = {};
    projection.canvas = Size{100, 100};
    projection.rotation = 90;
    const Image turned = project(projection);
    CHECK(pixelAt(turned, 75, 75) == Rgb{255, 0, 0});
    CHECK(pixelAt(turned, 48, 50) == Rgb{0, 0, 0});
    projection.fit = Fit::Stretch;
    CHECK(pixelAt(project(projection), 50, 75) == Rgb{255, 0, 0});
}

TEST_CASE("soft edges, gamma and black level") {
    Projection projection;
    projection.softEdges[1] = 0.205;
    projection.gamma = 2;
    projection.blackLevel = 0.1;
    const Image image = project(projection);
    CHECK(isNear(pixelAt(image, 120, 99), {188, 188, 188}));
    CHECK(isNear(pixelAt(image, 179, 80), {94, 94, 94}));
}

}  // namespace pvj::test

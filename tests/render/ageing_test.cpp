#include "support/pixels.hpp"

namespace pvj::test {
namespace {

constexpr const char* kFog =
    "master: {background: '#ffffff'}\nlayers: [{name: a, image: '808080', size: 0.5, outer_edge: 0.6, noise_scale: 2}]";
constexpr Size kSize{256, 144};

struct Liveliness {
    double contrast = 0;  ///< Fine detail: how neighbouring pixels differ.
    double change = 0;    ///< From one frame to the next.
};

double detailOf(const Image& image) {
    Image shifted = image;
    std::rotate(shifted.pixels.begin(), shifted.pixels.begin() + 4, shifted.pixels.end());
    return difference(image, shifted);
}

/// Over one minute of the layer's time from `start`.
Liveliness measure(PixelRig& rig, double start) {
    Liveliness total;
    for (int second = 0; second < 60; second += 5) {
        rig.send("/layer/a/time_offset", start + second);
        const Image frame = rig.draw();
        rig.send("/layer/a/time_offset", start + second + kFrame);
        total.contrast += detailOf(frame);
        total.change += difference(frame, rig.draw());
    }
    return total;
}

}  // namespace

TEST_CASE("the fog is as lively after hours, a month and a year, forwards or backwards") {
    PixelRig rig(kFog, kSize);
    const Liveliness young = measure(rig, 0);
    for (const double age : {4 * 3600.0, 30 * 86400.0, 365 * 86400.0}) {
        for (const double direction : {1.0, -1.0}) {
            const Liveliness old = measure(rig, age * direction);
            CHECK(Range{0.8, 1.2}.contains(old.contrast / young.contrast));
            CHECK(Range{0.8, 1.2}.contains(old.change / young.change));
        }
    }
}

TEST_CASE("nothing jumps or shows a seam where the noise wraps") {
    PixelRig rig(kFog, kSize);
    const Liveliness young = measure(rig, 0);
    // When each field's drift, on each axis, carries the picture's middle over the table's edge, and over the period's.
    std::vector<double> moments;
    for (const auto& [drift, middle, period, origin] :
         {std::tuple(0.18, 4.0, noise::kPeriod.width, noise::kOriginX),
          std::tuple(-0.12, 4.0, noise::kPeriod.height, noise::kOriginY),
          std::tuple(-0.10, 7.0, noise::kPeriod.width, noise::kOriginX),
          std::tuple(-0.22, 7.0, noise::kPeriod.height, noise::kOriginY)}) {
        for (const double edge : {period, origin}) moments.push_back((edge - middle) / drift);
        moments.push_back(period / drift);
    }
    for (const double moment : moments) {
        rig.send("/layer/a/time_offset", moment - 3 * kFrame);
        Image before = rig.draw();
        for (int frame = -2; frame < 3; ++frame) {
            rig.send("/layer/a/time_offset", moment + frame * kFrame);
            const Image after = rig.draw();
            REQUIRE(difference(before, after) < 1.5 * young.change / 12);
            REQUIRE(detailOf(after) < 1.3 * young.contrast / 12);
            before = after;
        }
    }
}

}  // namespace pvj::test

#include "support/pixels.hpp"

namespace pvj::test {

TEST_CASE("hue, saturation and brightness act on a layer and on the master") {
    PixelRig rig("layers: [{name: a, image: 'c80000', hue: 120}]", {64, 36});
    CHECK(isNear(pixelAt(rig.draw(), 32, 18), {0, 200, 0}));
    rig.send("/master/hue", 120.0);
    rig.send("/layer/a/brightness", 0.5);
    CHECK(isNear(pixelAt(rig.draw(), 32, 18), {0, 0, 100}));
    rig.send("/master/saturation", 0.0);
    CHECK(isNear(pixelAt(rig.draw(), 32, 18), {7, 7, 7}));
}

TEST_CASE("a trail fades by time, not by frames, holds in a freeze, and ends") {
    for (const int frames : {5, 30}) {
        PixelRig rig("master: {trails: 0.5}\nlayers: [{name: a, image: 'ffffff'}]", {64, 36});
        rig.draw();
        rig.send("/layer/a/visible", 0.0);
        for (int frame = 0; frame < frames; ++frame) rig.draw(0.5 / frames);
        rig.send("/master/freeze", 1.0);
        CHECK(isNear(pixelAt(rig.draw(1), 32, 18), {94, 94, 94}));
        rig.send("/master/freeze", 0.0);
        CHECK(pixelAt(rig.draw(5), 32, 18)[0] == 0);
    }
}

}  // namespace pvj::test

#include "show/layers/idle_parameters.hpp"

#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("a control is idle while it can change nothing") {
    const auto isIdle = [](LayerKey key, const std::string& keys, bool isModulated = false) {
        const ShowRig rig("layers: [{name: a, image: own.jpg, " + keys + "}]");
        const ParameterStore store = rig.show.wholeStore();
        return IdleParameters(store, [=](ParamId) { return isModulated; }).isIdleInLayer(0, key.index, {});
    };
    CHECK(isIdle("star_waist", "shape: circle"));
    CHECK_FALSE(isIdle("star_waist", "shape: star"));
    CHECK(isIdle("wobble", "shape: none"));
    CHECK(isIdle("depth_ratio", "copies: 1"));
    CHECK_FALSE(isIdle("depth_ratio", "copies: 2"));
    CHECK(isIdle("glow_width", "glow: 0"));
    CHECK_FALSE(isIdle("glow_width", "glow: 0", true));
}

}  // namespace pvj::test

#include "render/textures/live_inputs.hpp"

#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("a live source opens only when it is needed now, and closes two seconds after that") {
    const SourceSpec camera = SourceSpec::fromPath("/dev/video3");
    LiveInputs inputs;
    CHECK_FALSE(inputs.admits(camera, PictureLoader::Need::Soon, 10));
    CHECK(inputs.openNames().empty());

    CHECK(inputs.admits(camera, PictureLoader::Need::Now, 10));
    CHECK(inputs.takeClosed(11.9).empty());
    CHECK(inputs.admits(camera, PictureLoader::Need::Soon, 11.9));
    CHECK(inputs.openNames() == std::vector<std::string>{"/dev/video3"});

    CHECK(inputs.takeClosed(12) == std::vector{camera});
    CHECK_FALSE(inputs.admits(camera, PictureLoader::Need::Soon, 12));
}

}  // namespace pvj::test

#include <latch>

#include "show/edits.hpp"
#include "show/handover.hpp"
#include "support/pixels.hpp"

namespace pvj::test {

TEST_CASE("a frozen picture is drawn after its layer has gone, and after frames that were not drawn") {
    PixelRig rig("layers: [{name: a, image: 'ff0000'}]", {64, 36});
    rig.offline.skip(1);
    rig.send("/master/freeze", 1.0);
    CHECK(isNear(pixelAt(rig.draw(kFrame), 32, 18), {255, 0, 0}));
    SetWithValues emptied = rig.offline.show().describe();
    applyEdit(emptied, RemoveLayer{"a"});
    changeSet(rig.offline.show(), Side::Live, emptied);
    CHECK(isNear(pixelAt(rig.draw(kFrame), 32, 18), {255, 0, 0}));
}

TEST_CASE("a canvas that the driver cannot make is switched off, and the picture goes on") {
    PixelRig rig("layers: [{name: a, image: 'ff0000'}]", {64, 36});
    rig.offline.projection.canvas = Size{160'000, 90'000};
    for (int frame = 0; frame < 3; ++frame) CHECK(isNear(pixelAt(rig.draw(kFrame), 32, 18), {255, 0, 0}));
    REQUIRE(rig.log.warnings().size() == 1);
    CHECK(contains(rig.log.warnings()[0], "switched off the venue's canvas size"));
}

TEST_CASE("frames go on with the old programs while the compiler of edited shaders is stuck, and if it fails") {
    const HeadlessContext context;
    Log log(Log::Output::None);
    std::latch started(1), unstuck(1);
    ProgramCache programs(log, [&]() -> std::shared_ptr<void> {
        started.count_down();
        unstuck.wait();
        throw Failure("there is no context");
    });
    const CachedProgram& cached = programs.add({.fragment = "trails.frag"});
    ShaderFiles edited = builtInShaders();
    edited.at("trails.frag") += "// An edit.\n";
    programs.useShaders(edited);
    programs.update();
    programs.update();
    started.wait();
    for (int frame = 0; frame < 100; ++frame) programs.update();
    unstuck.count_down();
    repeatUntil([&] {
        programs.update();
        return wasWarned(log, "there is no context");
    });
    CHECK(cached.revision == 0);
}

TEST_CASE("a draw's setup tells formats, filters and blending apart, and is rehearsed without its objects") {
    const HeadlessContext context;
    Log log(Log::Output::None);
    ProgramCache programs(log);
    programs.add({.fragment = "trails.frag"})->use();
    const auto setupWith = [](GLenum targetFormat, Size pictureSize, int levels) {
        const gl::RenderTarget target({8, 8}, targetFormat);
        const gl::Texture picture(pictureSize, GL_RGBA8, GL_CLAMP_TO_EDGE, levels);
        return gl::DrawSetup::current();
    };
    const gl::DrawSetup plain = setupWith(GL_RGBA16, {30, 20}, 1);
    CHECK(plain == setupWith(GL_RGBA16, {300, 200}, 1));
    CHECK(plain != setupWith(GL_RGB10_A2, {30, 20}, 1));
    CHECK(plain != setupWith(GL_RGBA16, {30, 20}, 2));
    glEnable(GL_BLEND);
    const gl::DrawSetup blended = setupWith(GL_RGBA16, {30, 20}, 1);
    CHECK(plain != blended);

    const int objects = gl::liveObjects();
    blended.rehearse();
    gl::DrawSetup().rehearse();
    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(gl::liveObjects() == objects);
}

}  // namespace pvj::test

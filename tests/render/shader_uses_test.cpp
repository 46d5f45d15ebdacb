#include <fmt/core.h>

#include "support/pixels.hpp"
#include "support/shaders.hpp"

namespace pvj::test {
namespace {

constexpr Size kSmallFrame{160, 90};
using Rgb = std::array<int, 3>;

/// Shaders in a folder, which a set names as @name.
struct ShaderFolderRig {
    ShaderFolderRig() {
        folder.write("same.fs", effectText("", "gl_FragColor = IMG_THIS_PIXEL(inputImage);"));
        folder.write("invert.fs",
                     effectText("", "vec4 c = IMG_THIS_PIXEL(inputImage); gl_FragColor = vec4(1.0 - c.rgb, c.a);"));
        folder.write("half.fs",
                     effectText("", "gl_FragColor = IMG_THIS_PIXEL(inputImage) * vec4(0.5, 0.5, 0.5, 1.0);"));
        folder.write("top.fs",
                     isfText("", "gl_FragColor = vec4(step(0.5, isf_FragNormCoord.y), TIME / 10.0, 0.0, 1.0);"));
        folder.write("count.fs",
                     effectText("", "gl_FragColor = IMG_THIS_PIXEL(sum) + vec4(10.0 / 255.0, 0.0, 0.0, 1.0);",
                                R"("PASSES": [{"TARGET": "sum", "PERSISTENT": true}])"));
        folder.write("wipe.glsl", kWipeText);
    }
    std::string withPaths(std::string text) const {
        for (std::size_t at = 0; (at = text.find('@')) != std::string::npos;)
            text.replace(at, 1, folder.path.string() + "/");
        return text;
    }
    PixelRig show(const std::string& text) const { return PixelRig(withPaths(text), kSmallFrame); }
    Image picture(const std::string& text, double seconds = 0) const {
        PixelRig rig = show(text);
        rig.offline.skip(seconds);
        return rig.draw();
    }
    Rgb middle(const std::string& text) const { return pixelAt(picture(text), 80, 45); }

    Folder folder;
};

std::string flatLayer(const std::string& color, const std::string& more = "") {
    return fmt::format("layers: [{{name: a, image: '{}', shape: none, aspect: 1.8, {}}}]\n", color, more);
}

}  // namespace

TEST_CASE("an effect that changes nothing leaves the picture as it is, on a layer and on the master") {
    const ShaderFolderRig rig;
    for (const std::string master : {"level: 0.5", "bloom: 0.5, hue: 30", "background: '#20000080'"}) {
        INFO(master);
        const auto pictureWith = [&](const std::string& onLayer, const std::string& onMaster) {
            return rig.picture(fmt::format(R"(
master: {{{}, effects: [{}]}}
layers:
- {{name: a, image: landscapes/dusk.jpg, scale: 0.9, rotation: 10, pan_y: 0.2, copies: 3, glow: 1, glow_auto: 1, effects: [{}]}}
- {{name: b, text: Hi, text_color: "#ff8000c0", shape: none, scale: 0.3, overlay: true, effects: [{}]}})",
                                           master, onMaster, onLayer, onLayer));
        };
        const Image plain = pictureWith("", "");
        CHECK(psnr(pictureWith("", "@same.fs, @same.fs"), plain) > 50);
        CHECK(psnr(pictureWith("@same.fs, @same.fs", ""), plain) > 36);
    }
}

TEST_CASE("a chain runs in its order, and mix blends with what lies under an effect") {
    const ShaderFolderRig rig;
    CHECK(isNear(rig.middle(flatLayer("ff0000", "effects: [@invert.fs, @half.fs]")), {0, 128, 128}));
    CHECK(isNear(rig.middle(flatLayer("ff0000", "effects: [@half.fs, @invert.fs]")), {127, 255, 255}));
    CHECK(isNear(rig.middle(flatLayer("ff0000", "effects: [{shader: @invert.fs, mix: 0.25}]")), {191, 64, 64}));
    CHECK(isNear(rig.middle(flatLayer("ff0000") + "master: {effects: [@invert.fs, {shader: @half.fs, mix: 0.5}]}"),
                 {0, 191, 191}));
    // The effect sees the colour at its full strength.
    CHECK(isNear(rig.middle(flatLayer("ff000080", "effects: [@invert.fs]")), {0, 128, 128}));
}

TEST_CASE("overlays, level and blackout come after the master's effects") {
    const ShaderFolderRig rig;
    const std::string overlay = flatLayer("ff0000", "overlay: true, scale: 0.3");
    for (const std::string more : {"", ", trails: 0.1"}) {
        const Image image =
            rig.picture(fmt::format("{}master: {{level: 0.5, effects: [@invert.fs]{}}}", overlay, more));
        CHECK(isNear(pixelAt(image, 80, 45), {128, 0, 0}));
        CHECK(isNear(pixelAt(image, 2, 2), {128, 128, 128}));
    }
    CHECK(rig.middle("layers: []\nmaster: {blackout: true, effects: [@invert.fs]}") == Rgb{0, 0, 0});
}

TEST_CASE("a generator stands upright as a layer's image and as a playlist's item, at the show's time") {
    const ShaderFolderRig rig;
    PixelRig show = rig.show("layers: [{name: a, image: @top.fs, shape: none, clip_rate: 2}]");
    show.offline.skip(2);
    const Image image = show.draw();
    CHECK(isNear(pixelAt(image, 2, 2), {255, 102, 0}));
    CHECK(isNear(pixelAt(image, 157, 87), {0, 102, 0}));

    SetWithValues withPlaylist = show.offline.show().describe();
    withPlaylist.playlists.push_back(
        {.name = "p", .sources = std::vector{withPlaylist.own.layers[0].generator.source()}});
    withPlaylist.own.layers = {{.name = "a"}};
    withPlaylist.settings.push_back({"/layer/a/playlist", "p"});
    show.offline.show() = Show(withPlaylist);
    show.offline.skip(2);
    CHECK(show.draw().pixels == image.pixels);
}

TEST_CASE("a stack's copies share one run, which a freeze holds and mix 0 ends") {
    const ShaderFolderRig rig;
    PixelRig show = rig.show(flatLayer("000000", "copies: 8, effects: [{name: c, shader: @count.fs}]"));
    const auto redOfNextFrame = [&show] { return pixelAt(show.draw(kFrame), 80, 45)[0]; };
    CHECK(redOfNextFrame() == 10);
    CHECK(redOfNextFrame() == 20);
    show.send("/master/freeze", 1.0);
    CHECK(redOfNextFrame() == 20);
    show.send("/master/freeze", 0.0);
    CHECK(redOfNextFrame() == 30);

    const int objects = gl::liveObjects();
    show.send("/layer/a/fx/c/mix", 0.0);
    for (int frame = 0; frame < 70; ++frame) REQUIRE(redOfNextFrame() == 0);
    CHECK(gl::liveObjects() < objects - 4);
    show.send("/layer/a/fx/c/mix", 1.0);
    CHECK(redOfNextFrame() == 10);
}

TEST_CASE("a still at a later time has drawn the frames that a persistent buffer needs") {
    const ShaderFolderRig rig;
    CHECK(pixelAt(rig.picture(flatLayer("000000", "effects: [@count.fs]"), 100), 80, 45)[0] == 255);
}

TEST_CASE("an image input takes a file") {
    const ShaderFolderRig rig;
    rig.folder.write("map.fs",
                     effectText(R"({"NAME": "map", "TYPE": "image"})", "gl_FragColor = IMG_THIS_PIXEL(map);"));
    CHECK(
        isNear(rig.middle(flatLayer("ff0000", "effects: [{shader: @map.fs, inputs: {MAP: 00ff0080}}]")), {0, 128, 0}));
}

TEST_CASE("a broken effect is bypassed, and so is one whose buffers outgrow the limit") {
    const ShaderFolderRig rig;
    rig.folder.write("broken.fs", effectText("", "nope"));
    rig.folder.write("huge.fs",
                     effectText(R"({"NAME": "side", "TYPE": "float", "MIN": 1, "MAX": 8000, "DEFAULT": 1})", "",
                                R"("PASSES": [{"TARGET": "b", "WIDTH": "$side", "HEIGHT": "$side", "FLOAT": true}])"));
    for (const std::string chain :
         {"[@broken.fs, @invert.fs]", "[@invert.fs, {shader: @huge.fs, inputs: {side: 8000}}]"}) {
        for (const std::string& set :
             {flatLayer("ff0000", "effects: " + chain), flatLayer("ff0000") + "master: {effects: " + chain + "}"}) {
            PixelRig show = rig.show(set);
            CHECK(isNear(pixelAt(show.draw(), 80, 45), {0, 255, 255}));
            CHECK(wasWarned(show.log, contains(chain, "broken") ? "broken.fs:5:" : "limit of 768 MiB"));
        }
    }
}

TEST_CASE("NaN and infinity leave nothing behind in trails, bloom or an echo") {
    const ShaderFolderRig rig;
    rig.folder.write(
        "nan.fs",
        effectText("",
                   "gl_FragColor = vec4(intBitsToFloat(ivec3(0x7fc00000, 0x7f800000, -0x800000) + PASSINDEX), 1.0);"));
    const std::string rest = "{shader: echo, inputs: {seconds: 0.05}}], trails: 0.1, bloom: 1}";
    const auto settled = [](PixelRig& show) {
        for (int frame = 0; frame < 10; ++frame) show.draw(0.2);
        return show.draw(0.2);
    };
    Image clean;
    {
        PixelRig show = rig.show(flatLayer("806040") + "master: {effects: [" + rest);
        clean = settled(show);
    }
    PixelRig show = rig.show(flatLayer("806040", "effects: [@nan.fs]") + "master: {effects: [@nan.fs, " + rest);
    // Green, which the bloom makes paler.
    const Rgb poisoned = pixelAt(settled(show), 80, 45);
    CHECK(poisoned[1] == 255);
    CHECK(std::max(poisoned[0], poisoned[2]) < 200);
    show.send("/layer/a/fx/nan/mix", 0.0);
    show.send("/master/fx/nan/mix", 0.0);
    CHECK(difference(settled(show), clean) < 1);
}

TEST_CASE("a transition comes in over one that it has interrupted, and no frame jumps") {
    const ShaderFolderRig rig;
    PixelRig show = rig.show(
        "playlists: {p: {items: [p], fade: 1s, transition: @wipe.glsl}}\nlayers: [{name: a, playlist: p, shape: "
        "none}]");
    const auto playItems = [&show](const std::vector<std::string>& files) {
        SetWithValues description = show.offline.show().describe();
        description.playlists[0].sources = playlistSources(files, {});
        show.offline.show() = Show(description);
        show.draw();
    };
    playItems({"/x/ff0000", "/x/00ff00", "/x/0000ff"});
    show.send("/layer/a/next", 1.0);
    show.draw(0.5);
    show.send("/layer/a/next", 1.0);
    const Image image = show.draw(0.25);
    CHECK(pixelAt(image, 30, 45) == Rgb{0, 0, 255});
    CHECK(pixelAt(image, 100, 45) == Rgb{0, 255, 0});
    CHECK(pixelAt(image, 130, 45) == Rgb{255, 0, 0});

    // A round picture in a wide window, which shows more of it than the transition's frame holds.
    playItems({"/x/moon.jpg", "/x/textures/lava.jpg", "/x/landscapes/dusk.jpg"});
    show.send("/layer/a/shape", "box");
    show.send("/layer/a/zoom", 0.5);
    Image before = show.draw();
    for (int frame = 0; frame < 900; ++frame) {
        if (frame == 1 || frame == 200 || frame == 300)
            show.send(frame == 300 ? "/layer/a/previous" : "/layer/a/next", 1.0);
        Image now = show.draw(0.002);
        REQUIRE_MESSAGE(difference(now, before) < 14, frame);
        before = std::move(now);
    }
}

}  // namespace pvj::test

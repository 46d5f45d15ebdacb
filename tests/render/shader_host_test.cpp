#include <fmt/core.h>

#include "isf/shader_catalog.hpp"
#include "offline/lone_shader.hpp"
#include "render/shaders/driver_log.hpp"
#include "support/pixels.hpp"
#include "support/shaders.hpp"

namespace pvj::test {
namespace {

using Rgba = std::array<int, 4>;

/// One shader, drawn at 16x16.
struct LoneRig {
    void load(const std::string& text, const std::vector<std::string>& inputs = {}) {
        shader.emplace(folder.write("a.fs", text), inputs, Size{16, 16}, pictures, log);
    }
    /// From the top left.
    Rgba draw(double time = 0, int x = 0, int y = 0) {
        shader.value().draw(time);
        REQUIRE(glGetError() == GL_NO_ERROR);
        const Image image = shader.value().pixels();
        const std::uint8_t* pixel = &image.pixels[static_cast<std::size_t>(y * 16 + x) * 4];
        return {pixel[0], pixel[1], pixel[2], pixel[3]};
    }
    /// Red over a faint green.
    void writePicture(const std::string& name) const {
        savePng({.size = {1, 2}, .pixels = {255, 0, 0, 255, 0, 200, 0, 1}}, folder.path / name);
    }
    std::string errorsOf(const std::string& text) const {
        Diagnostics diagnostics;
        CHECK_FALSE(compileShader(loadShader(folder.write("a.fs", text), diagnostics).value(), diagnostics));
        return allProblems(diagnostics);
    }

    Folder folder;
    Log log{Log::Output::None};
    StillProvider pictures;
    HeadlessContext context;
    std::optional<LoneShader> shader;
};

}  // namespace

TEST_CASE("a shader gets pictures upright and with their colours whole, and its alpha comes out straight") {
    LoneRig rig;
    rig.writePicture("in.png");
    rig.load(effectText("", "gl_FragColor = IMG_THIS_PIXEL(inputImage);"),
             {"inputimage=" + (rig.folder.path / "in.png").string()});
    CHECK(rig.draw(0, 0, 0) == Rgba{255, 0, 0, 255});
    CHECK(rig.draw(0, 0, 15) == Rgba{0, 200, 0, 1});

    // IMG_PIXEL counts in the picture's own pixels.
    rig.load(isfText("", "gl_FragColor = IMG_PIXEL(a, vec2(0.5, 1.5)) * IMG_SIZE(a).y / _a_imgSize.y;",
                     R"("IMPORTED": [{"NAME": "a", "PATH": "in.png"}])"));
    CHECK(rig.draw() == Rgba{255, 0, 0, 255});
}

TEST_CASE("passes see each other in one frame, and a persistent float buffer lasts from frame to frame") {
    LoneRig rig;
    rig.load(isfText("", R"(
        if (PASSINDEX == 0) gl_FragColor = IMG_THIS_PIXEL(sum) + vec4(1000.0, TIMEDELTA, 0.0, 0.0);
        if (PASSINDEX == 1) gl_FragColor = vec4(RENDERSIZE.x / 255.0) + IMG_THIS_PIXEL(small);
        vec4 kept = IMG_THIS_PIXEL(sum);
        if (PASSINDEX == 2) gl_FragColor = vec4(vec3(kept.r / 1000.0, kept.g, FRAMEINDEX) / 255.0, IMG_THIS_PIXEL(small).a);)",
                     R"("PASSES": [{"TARGET": "sum", "PERSISTENT": true, "FLOAT": true},
                                   {"TARGET": "small", "WIDTH": "$WIDTH / 4"}, {}])"));
    CHECK(rig.draw(50) == Rgba{1, 0, 0, 4});
    CHECK(rig.draw(53) == Rgba{2, 3, 1, 4});
    CHECK(rig.draw(58) == Rgba{3, 8, 2, 4});
}

TEST_CASE("a vertex shader passes values on, and may move the corners") {
    LoneRig rig;
    rig.folder.write("a.vs",
                     "varying float red;\nvoid main() { vv_vertShaderInit(); red = 1.0; gl_Position.x *= 0.5; }");
    rig.load("/*{}*/\nvarying float red;\nvoid main() { gl_FragColor = vec4(red, 0.0, 0.0, 1.0); }");
    CHECK(rig.draw(0, 8, 8) == Rgba{255, 0, 0, 255});
    CHECK(rig.draw(0, 1, 8) == Rgba{0, 0, 0, 0});
}

TEST_CASE("GLSL that other hosts forgive compiles") {
    LoneRig rig;
    rig.load(R"(/*{"INPUTS": [{"NAME": "mix", "TYPE": "float", "DEFAULT": 0.2}, {"NAME": "smooth", "TYPE": "bool"}]}*/
precision mediump float;
#version 120
#extension GL_OES_standard_derivatives : enable
uniform float TIME;
varying vec2 isf_FragNormCoord;
float whole() { return 1; }
void main() {
    float filter = mix(0.0, whole(), mix), sample = smooth ? 1.f : 0.0, dither = vv_FragNormCoord.x * TIME;
    gl_FragData[0] = vec4(filter, sample, dither, 1.0);
})");
    CHECK(rig.draw() == Rgba{51, 255, 0, 255});
}

TEST_CASE("a Shadertoy is opaque, and a gl-transition gets its defaults") {
    LoneRig rig;
    rig.load(R"(uniform vec3 iResolution;
uniform float gain; // = 0.2
void mainImage(out vec4 color, in vec2 pixel) { color = vec4(gain * iTime, iMouse.x / iResolution.x, step(8.0, pixel.y), 0.0); })",
             {"mouse=0.4,0"});
    CHECK(rig.draw(3) == Rgba{153, 102, 255, 255});

    rig.writePicture("in.png");
    rig.load(kWipeText, {"to=" + (rig.folder.path / "in.png").string(), "progress=0.5"});
    CHECK(rig.draw(0, 7, 0)[0] > 240);
    CHECK(rig.draw(0, 8, 0)[0] < 240);
}

TEST_CASE("the driver's errors stand at the author's own file and line") {
    const LoneRig rig;
    CHECK(contains(rig.errorsOf(effectText("", "\n\ngl_FragColor = nope;")), "a.fs:6:"));
    CHECK(contains(rig.errorsOf("/*{}*/ void other() {}"), "main"));
    CHECK_FALSE(contains(rig.errorsOf("/*{}*/ void other() {}"), "pvj_"));
    rig.folder.write("a.vert", "void main() {\nnope();\n}");
    CHECK(contains(rig.errorsOf(isfText("", "")), "a.vert:2:"));

    for (const char* log : {"0(7) : error C1503: undefined variable\n0(3) : warning C7022: odd\n",
                            "ERROR: 0:7: undefined variable\n", "0:7(1): error: undefined variable"}) {
        Diagnostics diagnostics;
        addDriverErrors("a.fs", log, diagnostics);
        CHECK(allProblems(diagnostics) == "a.fs:7:1: undefined variable\n");
    }
}

TEST_CASE("a shader's time never jumps, and after days a float still tells two frames apart") {
    CHECK(shaderTime(3600) == 3600);
    for (const double start : {-1.0, kShaderTimeTurns - 1, 2 * kShaderTimeTurns - 1, 30 * 86400.0}) {
        for (int frame = 0; frame < 200; ++frame) {
            const auto at = [start](int count) { return static_cast<float>(shaderTime(start + count * kFrame)); };
            REQUIRE(std::abs(std::abs(at(frame + 1) - at(frame)) - kFrame) < 0.004);
        }
    }
}

TEST_CASE("a shader is too slow after two slow frames in a row, or after one that is far over") {
    SlowShaderWatch watch(0.1);
    double now = 0;
    const auto frameWith = [&](double seconds) {
        if (watch.isTiming()) watch.addTime("slow.fs", seconds);
        if (watch.isTiming()) watch.addTime("quick.fs", 0.001);
        return watch.startFrame(now += seconds + 0.001);
    };
    watch.startFrame(now);
    for (const double seconds : {0.01, 5.0, 0.01, 0.2, 0.2, 0.01, 0.01}) CHECK(frameWith(seconds).empty());
    CHECK_FALSE(watch.isTiming());
    for (const double seconds : {0.2, 0.2}) CHECK(frameWith(seconds).empty());
    CHECK(frameWith(0.2) == std::map<std::string, double>{{"slow.fs", 0.2}});
    CHECK(frameWith(0.01).empty());
    CHECK(frameWith(0.5).empty());
    CHECK(frameWith(0.5).size() == 1);
}

TEST_CASE("every shipped shader draws, and every transition starts and ends on the plain pictures") {
    const LoneRig rig;
    Log log(Log::Output::None);
    const auto pictureOf = [&](const Path& file, const std::vector<std::string>& inputs) {
        LoneShader shader(file, inputs, {160, 90}, rig.pictures, log);
        shader.draw(2);
        return shader.pixels();
    };
    const std::string dusk = dataFolder() / "sets/pictures/landscapes/dusk.jpg";
    const std::string lava = dataFolder() / "sets/pictures/textures/lava.jpg";
    const Path copier = rig.folder.write("copy.fs", effectText("", "gl_FragColor = IMG_THIS_PIXEL(inputImage);"));
    const Image first = pictureOf(copier, {"inputImage=" + dusk});
    const Image second = pictureOf(copier, {"inputImage=" + lava});
    std::map<ShaderKind, int> counts;
    for (const ListedShader& listed : readShaderCatalog()) {
        if (!listed.entry.isShipped) continue;
        INFO(listed.entry.name, listed.problem);
        ++counts[listed.shader.value().kind];
        if (listed.shader.value().kind != ShaderKind::Transition) {
            const Image image = pictureOf(listed.entry.file, {});
            CHECK(difference(image, {image.size, std::vector<std::uint8_t>(image.pixels.size())}) > 5);
            continue;
        }
        const auto at = [&](double progress) {
            return pictureOf(listed.entry.file,
                             {"startImage=" + dusk, "endImage=" + lava, fmt::format("progress={}", progress)});
        };
        CHECK(difference(at(0), first) < 0.5);
        CHECK(difference(at(0.004), first) < 2);
        CHECK(difference(at(0.996), second) < 2);
        CHECK(difference(at(1), second) < 0.5);
    }
    CHECK(counts ==
          std::map<ShaderKind, int>{{ShaderKind::Generator, 7}, {ShaderKind::Effect, 20}, {ShaderKind::Transition, 6}});
}

}  // namespace pvj::test

#include <fmt/core.h>

#include "isf/shader_catalog.hpp"
#include "offline/lone_shader.hpp"
#include "support/pixels.hpp"
#include "support/shaders.hpp"

namespace pvj::test {
namespace {

/// Draws shaders that were written for WebGL.
struct WebGlRig {
    Image draw(const std::string& text, const std::vector<std::string>& inputs = {}, Size size = {4, 4}) {
        LoneShader shader(folder.write("a.fs", text), inputs, size, pictures, log);
        shader.draw(1);
        REQUIRE(glGetError() == GL_NO_ERROR);
        return shader.pixels();
    }
    int red(const std::string& text) {
        INFO(text);
        Diagnostics diagnostics;
        if (const auto file = parseShader("a.fs", text, diagnostics); file && !compileShader(*file, diagnostics))
            FAIL(allProblems(diagnostics));
        return draw(text).pixels[0];
    }

    Folder folder;
    Log log{Log::Output::None};
    StillProvider pictures;
    HeadlessContext context;
};

/// Its red is the sum of three calls of `float one()`, in 255ths. A variable that is not set anew in each call keeps
/// the last call's value, or has none.
std::string shadertoyThatSums(const std::string& code) {
    return code + "\nvoid mainImage(out vec4 c, vec2 p) { for (int n; n < 3 * int(iTime); n++) c.r += one() / 255.; }";
}

}  // namespace

TEST_CASE("every kind of variable starts at zero") {
    WebGlRig rig;
    for (
        const char* code : {
            "float one() { float a, b = a + 1., c; c += b; return c; }",
            "float one() { highp vec3 v; mat2x3 m; uvec2 u; bool b; v += 1.; m[1] += v; u++; b = !b;"
            "  return b ? m[1].z * float(u.y) : 9.; }",
            "float one() { float sum; for (float i, step; i++ < 4.;) sum += step += .1; return sum; }",
            "float one() { const int n = 2; float a[n * 2], b = a[3] += .5; vec2[n] c, d; return b + (d[1].y += .5); }",
            "struct In { vec2 v[2]; }; struct Out { In a[2], b; int n; };"
            "float one() { Out o, p[2]; return (o.a[1].v[1].y += .5) + float(++p[1].n) / 2.; }",
            "struct S { float a; }; float one() { { struct S { int b; } s; s.b++; } S s; struct { float c; } t, u;"
            "  return (s.a += .5) + (u.c += .5); }",
            "float one() { float r; for (float a[2], i; i < 2.; i++) if (i >= 0.) r = a[1] += .5; else float z[2];"
            "  return r; }",
            "float one() { switch (iFrame) { case 0: float a[2]; return ++a[0]; default: return 9.; } }",
            "float one() { float r; do { float a; r += ++a; } while (r < 0.); while (r < 0.) { int b[2]; } return r; }",
            "struct S { float a; }; void add(out float a, out S s, out float[2] b, inout float kept) {"
            "  a += .25; s.a += .25; b[1] += .25; kept /= 4.; }"
            "float one() { float a = 7., b[2] = float[](7., 7.), k = 1.; S s = S(7.); add(a, s, b, k);"
            "  return a + s.a + b[1] + k; }",
            "float g, h[2]; struct S { float a; } s; float one() { g += .5; h[1] += .25; s.a += .25;"
            "  return (g + h[1] + s.a) / 2.; }",
            "#define F float\n#define LOOP(n) for (F i; i < n; i++)\nF one() { F s; LOOP(4.) s += .25; return s; }",
            "float one() { float a\n#if 0\n= 5.\n#endif\n; return ++a; }",
            "float some(float x) { if (x > 0.) return x; } float one() { return some(iTime) + some(-iTime); }",
        }) {
        CHECK(rig.red(shadertoyThatSums(code)) == 3);
    }

    const std::string loop = "float sum; for (int i; i < 3; i++) sum += 1. / 255.;";
    CHECK(rig.red("vec4 transition(vec2 uv) { " + loop + " return vec4(sum); }") == 3);
    rig.folder.write("a.vs", "varying float v; void main() { isf_vertShaderInit(); " + loop + " v += sum; }");
    CHECK(rig.draw("/*{}*/ varying float v; void main() { " + loop + " gl_FragColor += sum + v; }").pixels[0] == 6);
}

TEST_CASE("what is valid on Shadertoy compiles") {
    WebGlRig rig;
    for (const char* code : {
             "float one() { vec2 v = vec2(1, 0); return unpackHalf2x16(packHalf2x16(v)).x *"
             "  unpackUnorm2x16(packUnorm2x16(v)).x * -unpackSnorm2x16(packSnorm2x16(-v)).x; }",
             "float iGlobalTime; float one() { iGlobalTime = iTime * .5; return iGlobalTime + iTime * .5; }",
             "float one() { float iGlobalTime = 0.; return iGlobalTime + iTime; }",
             "#define iGlobalTime (iTime * .5)\nfloat one() { return 2. * iGlobalTime; }",
             "float one() { return iGlobalTime; }",
             "vec4 texture2D(sampler2D s, vec2 p) { return vec4(1); } float one() { return texture2D(iChannel0, "
             "vec2(0)).x; }",
             "float noise2(vec2 p) { return .5; } float fma(float a, float b, float c) { return c; }"
             "float one() { return noise2(vec2(0)) + fma(3., 3., .5); }",
             "float one() { float packed = .5, precise = .25, buffer = .25; st_assert(true); return packed + precise + "
             "buffer; }",
             "#if __VERSION__ == 300 && defined GL_ES && HW_PERFORMANCE == 0\nprecision highp float;\n"
             "float one() { return 1.; }\n#endif",
             "#define C(n) iChannel##n\nfloat one() { return float(textureSize(C(1), 0).x) / 256.; }",
             "#define rgb gbr\n#define vec4(x) x\n#undef vec4\nfloat one() { return 1.; }",
         }) {
        CHECK(rig.red(shadertoyThatSums(code)) == 3);
    }
    for (const char* whole : {
             "void\n#if 1\nmainImage(out vec4 c, vec2 p)\n#else\nmain()\n#endif\n{ c += .2; }",
             "#define V void\nV mainImage(out vec4 c, vec2 p) { c += .2; }",
             "#define mainImage(c, p) float a; c += a += .2",
             ("#define mainImage first(out vec4, vec2); "
              "void mainImage(out vec4 c, vec2 p) { first(c, p); c *= 2.; } void first\n"
              "void mainImage(out vec4 c, vec2 p) { c += .1; }"),
             "#define COLOR vec4\nCOLOR transition(vec2 uv) { return COLOR(.2); }",
         }) {
        CHECK(rig.red(whole) == 51);
    }
}

TEST_CASE("a Shadertoy's pictures have mipmaps, and an ISF shader's have none") {
    WebGlRig rig;
    Image stripes{.size = {16, 16}, .pixels = std::vector<std::uint8_t>(1024, 255)};
    for (std::size_t pixel = 0; pixel < 256; pixel += 2) stripes.pixels[pixel * 4] = 0;
    savePng(stripes, rig.folder.path / "stripes.png");
    const auto firstRed = [&rig](const std::string& text, const std::string& input) {
        return rig.draw(text, {input + "=" + (rig.folder.path / "stripes.png").string()}, {16, 16}).pixels[0];
    };
    const auto shadertoyThatReads = [&](const std::string& call) {
        return firstRed("void mainImage(out vec4 c, vec2 p) { p /= 16.; c = " + call + "; }", "iChannel0");
    };
    CHECK(shadertoyThatReads("texture(iChannel0, p)") == 0);
    for (const char* call : {"textureLod(iChannel0, p, 3.)", "texture(iChannel0, p, 3.)", "texture(iChannel0, p * 5.)",
                             "texelFetch(iChannel0, ivec2(0), 2)"})
        CHECK(std::abs(shadertoyThatReads(call) - 128) <= 1);
    CHECK(firstRed(effectText("", "gl_FragColor = textureLod(inputImage, isf_FragNormCoord, 3.);"), "inputImage") == 0);
}

TEST_CASE("a wave of few columns holds each column's peak") {
    const HeadlessContext context;
    ShaderTools tools;
    Sound sound;
    sound.wave[100] = 50;
    sound.wave[511] = -127;
    const auto columnsOf = [&](int columns) {
        std::vector<float> levels(static_cast<std::size_t>(columns));
        tools.soundFor({.name = "wave", .type = InputType::Wave, .columns = columns}, sound).bind(0);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, levels.data());
        return levels;
    };
    CHECK(columnsOf(1) == std::vector{1.0F});
    const std::vector<float> three = columnsOf(3);
    CHECK(three[0] == Approx(0.697).epsilon(0.002));
    CHECK(three[1] == 0.5F);
    CHECK(three[2] == 0);
}

TEST_CASE("no shipped shader gives smoothstep falling edges, which GLSL leaves undefined") {
    WebGlRig rig;
    const std::string watch =
        "}*/\nbool hasFallen;\n#define smoothstep(a, b, x) (hasFallen = hasFallen || a >= b, smoothstep(a, b, x))\n"
        "#define main draw\n";
    for (const ListedShader& listed : readShaderCatalog()) {
        std::string text = readFile(listed.entry.file, kMaxShaderBytes);
        if (!listed.entry.isShipped || !contains(text, "smoothstep")) continue;
        INFO(listed.entry.name);
        text.replace(text.find("}*/"), 3, watch);
        text += "#undef main\nvoid main() { draw(); gl_FragColor = vec4(hasFallen); }";
        const Image image = rig.draw(text, {}, {32, 18});
        CHECK(std::ranges::max(image.pixels) == 0);
    }
}

}  // namespace pvj::test

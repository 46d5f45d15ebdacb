#include "isf/shader_file.hpp"

#include <fmt/core.h>

#include "isf/buffer_sizes.hpp"
#include "isf/shader_parameters.hpp"
#include "support/shaders.hpp"

namespace pvj::test {
namespace {

ShaderFile parsed(const std::string& text) {
    Diagnostics diagnostics;
    const std::optional<ShaderFile> shader = parseShader("/shaders/a.fs", text, diagnostics);
    INFO(allProblems(diagnostics));
    REQUIRE(shader);
    return shader.value();
}

std::string refusalOf(const std::string& text) {
    Diagnostics diagnostics;
    CHECK_FALSE(parseShader("a.fs", text, diagnostics));
    return diagnostics.firstError();
}

ParamSpec parameterFrom(const std::string& input) {
    return parametersOf(parsed(isfText(R"({"NAME": "a", )" + input + "}", "")), ShaderKind::Generator).at(0);
}

std::string repeated(const std::string& pattern, std::size_t count) {
    std::string text;
    for (std::size_t index = 0; index < count; ++index) text += fmt::format(fmt::runtime(pattern), index);
    return text;
}

}  // namespace

TEST_CASE("a header is read as people write it") {
    const std::string header =
        "// by somebody\n/* a licence */\n/*\n\t{\"ISFVSN\": 2, \"X\": {}, \"DESCRIPTION\": \"old\", \"DESCRIPTION\": "
        "\"café\",\n\t\"INPUTS\": [{\"NAME\": \"a\", \"TYPE\": \"float\", \"DEFAULT\": \"0.25\",},],\"IMPORTED\": "
        "[]}*/\n"
        "void main() {}\n";
    std::string windows = "\ufeff";
    std::string oldMac;
    for (const char letter : header) {
        windows += letter == '\n' ? "\r\n" : std::string(1, letter);
        oldMac += letter == '\n' ? '\r' : letter;
    }
    for (const std::string& text : {header, windows, oldMac}) {
        const ShaderFile shader = parsed(text);
        CHECK(shader.description == "café");
        CHECK(shader.inputs.at(0).start[0] == 0.25);
        CHECK(shader.fragment.code == parsed(header).fragment.code);
    }
    CHECK(parsed("/*{}*/ void main() {}").inputs.empty());
}

TEST_CASE("what an input leaves out is filled in as the reference host does it") {
    CHECK(parameterFrom(R"("TYPE": "float")").defaultValue == Value(0.5));
    CHECK(parameterFrom(R"("TYPE": "float", "MAX": 5, "DEFAULT": 3)").defaultValue == Value(1.0));
    CHECK(parameterFrom(R"("TYPE": "float", "MIN": 4, "MAX": 2)").knob == Range{2, 4});
    CHECK(parameterFrom(R"("TYPE": "bool")").defaultValue == Value(1.0));
    CHECK(parameterFrom(R"("TYPE": "bool", "DEFAULT": 0.0)").defaultValue == Value(0.0));
    CHECK(parameterFrom(R"("TYPE": "color")").defaultValue == Value(Color{0, 0, 0, 0}));
    CHECK(parameterFrom(R"("TYPE": "int", "MIN": 2, "MAX": 9, "DEFAULT": 3)").kind == Kind::Integer);
    CHECK(parameterFrom(R"("TYPE": "event")").role == Role::Action);

    const ParamSpec menu = parameterFrom(R"("TYPE": "long", "VALUES": [4, 8, 9], "LABELS": ["x", "X"], "DEFAULT": 8)");
    CHECK(menu.choices == std::vector<std::string>{"x", "X (2)", "9"});
    CHECK(menu.choiceNumbers == std::vector<double>{4, 8, 9});
    CHECK(menu.defaultValue == Value(1.0));
}

TEST_CASE("a point without a range gets a knob in pixels only if the shader divides it by its size") {
    const auto knobWith = [](const std::string& body) {
        const ShaderFile shader = parsed(isfText(R"({"NAME": "p", "TYPE": "point2D"})", body));
        return parametersOf(shader, ShaderKind::Generator).at(0).knob;
    };
    CHECK(knobWith("vec2 at = p / RENDERSIZE;") == Range{0, 1920});
    CHECK(knobWith("vec2 at = p * RENDERSIZE;") == Range{0, 1});
}

TEST_CASE("the inputs tell the kind, and the code tells the dialect") {
    CHECK(parsed(isfText("", "")).kind == ShaderKind::Generator);
    CHECK(parsed(effectText("", "")).kind == ShaderKind::Effect);
    CHECK(parsed(kWipeText).kind == ShaderKind::Transition);
    CHECK(parsed("void mainImage(out vec4 o, vec2 p) {}").dialect == ShaderDialect::Shadertoy);
    CHECK(parsed("vec4 mainImage(vec2 p) {}\nvec4 transition(vec2 p) {}").dialect == ShaderDialect::GlTransition);
    CHECK(contains(refusalOf("float helper() { return 1.0; }"), "no ISF header"));
}

TEST_CASE("a gl-transition's uniforms have their defaults in comments") {
    const ShaderFile shader = parsed(R"(
uniform vec3 tint /* = vec3(0.9, 0.4, 0.2) */;
uniform ivec2 cells;// = ivec2(4)
uniform bool flag; // = 1
uniform vec2 way; // = vec2(1.0, -.5) ; // 7 is too much
uniform float first, second; // = 2.5
uniform float bare;
// = 9
uniform float progress;
vec4 transition(vec2 uv) { return vec4(0.0); })");
    using Numbers = std::array<double, 4>;
    CHECK(shader.findInput("tint")->start == Numbers{0.9, 0.4, 0.2, 1});
    CHECK(shader.findInput("cells")->start == Numbers{4, 4, 4, 4});
    CHECK(shader.findInput("flag")->start[0] == 1);
    CHECK(shader.findInput("way")->start == Numbers{1, -0.5, 0, 0});
    CHECK(shader.findInput("first")->start[0] == 2.5);
    CHECK(shader.findInput("second")->start[0] == 2.5);
    CHECK(shader.findInput("bare")->start[0] == 0);
    CHECK(parametersOf(shader, ShaderKind::Transition).size() == 9);
}

TEST_CASE("buffers of both versions are sized by formulas over the output and the inputs") {
    const ShaderFile shader = parsed(isfText(R"({"NAME": "n", "TYPE": "float", "MAX": 9, "MIN": 0, "DEFAULT": 4})", "",
                                             R"json("PERSISTENT_BUFFERS": {"old": {"WIDTH": 3}},
        "PASSES": [{"TARGET": "small", "WIDTH": "floor($WIDTH / $n)", "HEIGHT": "max($HEIGHT/16.0, 0)", "FLOAT": "1"},
                   {"TARGET": "old"}, {}])json"));
    CHECK(shader.passes == std::vector<std::optional<std::size_t>>{1, 0, std::nullopt});
    CHECK(shader.buffers[0].isPersistent);
    CHECK(shader.buffers[1].isFloat);
    const std::vector<BufferSize> sizes = bufferSizes(shader, {160, 90}, {{"n", 3.0}});
    CHECK(sizes[0].pixels == Size{3, 90});
    CHECK(sizes[1].pixels == Size{53, 5});
    CHECK(sizes[1].exact.y == 5.625);
    CHECK(bufferSizes(shader, {160, 90}, {{"n", 0.0}})[1].pixels.width == kMaxBufferSide);
}

TEST_CASE("a mistake in a header is named with its line") {
    CHECK(contains(refusalOf("\n/*{\n\"INPUTS\": [\n{\"NAME\": \"a\" \"TYPE\": \"float\"}]}*/"), "a.fs:4:"));
    CHECK(refusalOf("/*{\"INPUTS\": [\n{\"NAME\": \"a\", \"TYPE\": \"flaot\"}]}*/").ends_with("did you mean 'float'?"));
    CHECK(contains(refusalOf(isfText(R"({"NAME": "a; b", "TYPE": "float"})", "")), "cannot be a name in GLSL"));
    CHECK(contains(refusalOf(isfText("", "", R"("PASSES": [{"TARGET": "b", "WIDTH": "$nope"}])")),
                   "a.fs:2:37: the size"));
    CHECK(contains(refusalOf(isfText("", "", R"("IMPORTED": {"sky": {"PATH": ["a", "b"]}})")), "cube map"));
}

TEST_CASE("a shader past a limit is refused, and the limit is named") {
    const auto withPasses = [](const std::string& passes) { return isfText("", "", "\"PASSES\": [" + passes + "]"); };
    CHECK(contains(refusalOf(withPasses(repeated("{{}},", 33))), "limit of 32 passes"));
    CHECK(contains(refusalOf(withPasses(repeated(R"({{"TARGET": "b{}"}},)", 16))), "limit of 15"));
    CHECK(contains(refusalOf(withPasses(R"({"TARGET": "b", "WIDTH": 100000})")), "limit of 8192 pixels"));
    CHECK(contains(refusalOf(withPasses(R"({"TARGET": "b", "WIDTH": 8000, "HEIGHT": 8000, "FLOAT": true})")),
                   "limit of 768 MiB"));
    CHECK(contains(refusalOf(isfText(repeated(R"({{"NAME": "a{}", "TYPE": "bool"}},)", 129), "")), "limit of 128"));
    CHECK(contains(refusalOf("/*{\"A\":" + std::string(70'000, '[') + "*/"), "limit of 64 KiB"));

    const Folder folder;
    Diagnostics diagnostics;
    CHECK_FALSE(loadShader(folder.write("big.fs", isfText("", std::string(kMaxShaderBytes, ' '))), diagnostics));
    CHECK(contains(diagnostics.firstError(), "limit"));
}

}  // namespace pvj::test

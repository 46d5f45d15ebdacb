#include "isf/preprocessor/preprocessor.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "isf/glsl_rewrite.hpp"
#include "isf/glsl_text.hpp"
#include "support/shaders.hpp"

namespace pvj::test {
namespace {

/// With one space between the words.
std::string wordsAfterPreprocessing(const std::string& text) {
    const std::string code = glsl::Preprocessor(true).run(text);
    std::vector<std::string> words;
    for (const glsl::Token& token : glsl::tokensOf(code)) words.emplace_back(token.text);
    return join(words, " ");
}

/// Empty if a Shadertoy that starts with the text is passed on to the driver.
std::string rewritingErrorOf(const std::string& text, const std::string& body = "") {
    Diagnostics diagnostics;
    const std::string whole = text + "\nvoid mainImage(out vec4 c, vec2 p) { " + body + " }";
    rewrittenCode(parseShader("a.glsl", whole, diagnostics).value(), GlslStage::Fragment, diagnostics);
    return diagnostics.firstError();
}

/// In `line`, {0} is the line's number from 1, and {1} is the number before.
std::string chainOfLines(const std::string& first, const std::string& line, int count) {
    std::string text = first + "\n";
    for (int number = 1; number <= count; ++number) text += fmt::format(fmt::runtime(line), number, number - 1) + "\n";
    return text;
}

}  // namespace

TEST_CASE("macros expand by the rules of C") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"#define A B + A\n#define B A * 2\nA", "A * 2 + A"},
        {"#define f(x) (x + f(x))\nf(f(1))", "( ( 1 + f ( 1 ) ) + f ( ( 1 + f ( 1 ) ) ) )"},
        {"#define f(a) a * g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
        {"#define f (x)\n#define g() 1\nf g g()", "( x ) g 1"},
        {"#define f(a, b) b a\nf((1, 2),\n#if 1\n3\n#endif\n)", "3 ( 1 , 2 )"},
        {"#define N 2\n#define J(a, b) a##b\n#define K(a, b) J(a, b)\nJ(vec, N) K(vec, N) x J(, y) J(z,)",
         "vecN vec2 x y z"},
        {"#define M -1\nx-M", "x - - 1"},
        {"#define A 1\nA\n#undef A\nA\n#define A 2\nA __LINE__", "1 A 2 6"},
        {"#define A 1 \\\n + 2 /* two\nlines */ + 3\nA fl\\\noat // gone \\\nalso gone\nend", "1 + 2 + 3 float end"},
        {"#define E 4\n0xe+E 1e+2", "0xe + 4 1e+2"},
        {"#version 300 es\n#pragma optimize(off)\n#\n#line 9\nx", "x"}};
    for (const auto& [text, words] : cases) CHECK(wordsAfterPreprocessing(text) == words);
}

TEST_CASE("conditions choose one branch") {
    for (const char* condition : {"1 + 2 * 3 == 7", "defined A && !defined(B)", "A >= 0x10 - 020 + 2u", "1 || 1 / 0",
                                  "UNKNOWN == 0", "(1 << 4 | 1) % 5 == A", "-1 < 0 && ~0 == -1", "8 - 4 - 2 == A"}) {
        CHECK(wordsAfterPreprocessing(
                  fmt::format("#define A 2\n#if !({0})\nno\n#if ?\n#nonsense\n#else\nno\n#endif\n#elif {0}\nyes\n#elif "
                              "?\n#else\nno\n#endif",
                              condition)) == "yes");
    }
}

TEST_CASE("preprocessed code keeps its lines and columns") {
    CHECK(glsl::Preprocessor(true).run("#define LONG \\\n 1\n  a+=b; /* c\n*/ LONG + d") ==
          "\n\n  a+=b;\n   1    + d\n");
    // Desktop GLSL, which ISF files are written for, ends a comment with its line.
    CHECK(glsl::Preprocessor(false).run("// /\\\nkept") == "\nkept\n");
}

TEST_CASE("a wrong directive is named with its line") {
    CHECK(rewritingErrorOf("\n#error too old") == "a.glsl:2:2: #error too old");
    CHECK(rewritingErrorOf("#include \"a\"") == "a.glsl:1:2: #include is not supported");
    CHECK(rewritingErrorOf("#if 1") == "a.glsl:1:2: this #if has no #endif");
    CHECK(rewritingErrorOf("#else") == "a.glsl:1:2: #else has no #if before it");
    CHECK(contains(rewritingErrorOf("#if 0.5\n#endif"), "a.glsl:1:2: the condition must be made of whole numbers"));
    CHECK(rewritingErrorOf("#define f(a) a\n f(1, 2)") == "a.glsl:2:2: the macro f takes 1 arguments, and has 2");
}

TEST_CASE("a short file that stands for a huge program is refused, with the limit") {
    const std::string macros = "its macros expand to more than the limit of 4 MiB";
    CHECK(contains(rewritingErrorOf(chainOfLines("#define A0 p.x", "#define A{0} (A{1} + A{1})", 24), "c = vec4(A24);"),
                   "a.glsl:27:47: " + macros));
    CHECK(contains(rewritingErrorOf(chainOfLines("#define A0(x) x##x", "#define A{0}(x) A{1}(x##x)", 40), "A40(a)"),
                   macros));

    CHECK(contains(rewritingErrorOf(chainOfLines("#define A0 p.x", "#define A{0} A{1} + A{1}", 12), "c = vec4(A12);"),
                   "the limit of 4000 operators"));
    CHECK(rewritingErrorOf(chainOfLines("#define A0 1. + 1.", "#define A{0} A{1}, A{1}", 12),
                           "float a[] = float[](A12);") == "");

    const auto calls = [](int count) {
        return rewritingErrorOf(
            chainOfLines("float f0(float x) { return sin(x); }", "float f{0}(float x) {{ return f{1}(f{1}(x)); }}", 24),
            fmt::format("c = vec4(f{}(p.x));", count));
    };
    CHECK(contains(calls(24), "the limit of 400000 tokens"));
    CHECK(calls(8) == "");

    CHECK(contains(
        rewritingErrorOf(chainOfLines("struct S0 { float a; };", "struct S{0} {{ S{1} a, b; }};", 40), "S40 s;"),
        "the limit of 1 MiB"));
    CHECK(contains(rewritingErrorOf("", std::string(300, '{') + std::string(300, '}')), "the limit of 200 levels"));
    CHECK(rewritingErrorOf("", chainOfLines("if (p.x < 0.) c.x = 0.;", "else if (p.x < {0}.) c.x = {1}.;", 300)) == "");
}

}  // namespace pvj::test

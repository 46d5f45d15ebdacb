#include "isf/glsl_rewrite.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "base/text.hpp"
#include "isf/driver_limits.hpp"
#include "isf/glsl_error.hpp"
#include "isf/glsl_text.hpp"
#include "isf/preprocessor/preprocessor.hpp"
#include "isf/zero_variables.hpp"

namespace pvj {
namespace {

using glsl::isOneOf;
using glsl::Token;

/// These were free as names in the GLSL that most shaders were written for.
bool hasBecomeReserved(std::string_view name) {
    return isOneOf(
        name, {"filter",    "input",    "output",   "sample",    "smooth",     "flat",      "noperspective", "common",
               "partition", "active",   "patch",    "precise",   "subroutine", "half",      "fixed",         "superp",
               "layout",    "buffer",   "shared",   "resource",  "packed",     "row_major", "column_major",  "centroid",
               "coherent",  "restrict", "readonly", "writeonly", "dmat2",      "dmat3",     "dmat4"});
}

/// Desktop GLSL has functions of these names, which one version of WebGL or both leave to the author.
bool isDesktopFunction(std::string_view name) {
    return isOneOf(name, {"noise1",
                          "noise2",
                          "noise3",
                          "noise4",
                          "fma",
                          "frexp",
                          "ldexp",
                          "bitCount",
                          "findLSB",
                          "findMSB",
                          "bitfieldExtract",
                          "bitfieldInsert",
                          "bitfieldReverse",
                          "uaddCarry",
                          "usubBorrow",
                          "umulExtended",
                          "imulExtended",
                          "packHalf2x16",
                          "unpackHalf2x16",
                          "packSnorm2x16",
                          "unpackSnorm2x16",
                          "packUnorm2x16",
                          "unpackUnorm2x16",
                          "packSnorm4x8",
                          "unpackSnorm4x8",
                          "packUnorm4x8",
                          "unpackUnorm4x8",
                          "textureGather",
                          "textureGatherOffset",
                          "texture1D",
                          "texture3D",
                          "shadow1D",
                          "shadow2D",
                          "ftransform"});
}

/// The host has these for Shadertoys, but not every version of the site has. So a Shadertoy may declare its own.
bool isOfSomeShadertoys(std::string_view name) {
    return isOneOf(name, {"iGlobalTime", "texture2D", "texture2DLod", "texture2DLodEXT", "textureCube", "st_assert"});
}

/// An input of such a name would hide the function, from the author's code and from the host's.
bool isBuiltInFunction(std::string_view name) {
    return isOneOf(name, {"mix",    "step",     "smoothstep", "clamp",   "min",     "max",     "fract",  "floor",
                          "ceil",   "round",    "mod",        "abs",     "sign",    "pow",     "exp",    "log",
                          "sqrt",   "sin",      "cos",        "tan",     "radians", "degrees", "dot",    "cross",
                          "length", "distance", "normalize",  "reflect", "refract", "inverse", "texture"});
}

/// The host has its own of these.
bool isReplaced(std::string_view name) {
    return isOneOf(name, {"main", "gl_FragColor", "gl_FragData", "texture2D", "texture2DLod", "texture2DLodEXT"});
}

bool isStorageWord(std::string_view word) {
    return isOneOf(word, {"uniform", "varying", "attribute", "in", "out"});
}

/// Whether a word such as `flat` or `layout` is meant as GLSL 3.30 means it.
bool isQualifier(const std::vector<Token>& tokens, std::size_t at) {
    if (!tokens[at].isGlobal || at + 2 >= tokens.size()) return false;
    return isStorageWord(tokens[at + 1].text) || (tokens[at].text == "layout" && tokens[at + 2].text == "location");
}

/// The function that the host calls.
struct EntryPoint {
    std::string_view name;
    std::string_view head;  ///< With the next, a definition that passes the call on to a macro of that name.
    std::string_view body;
};

EntryPoint entryPointOf(ShaderDialect dialect) {
    switch (dialect) {
        case ShaderDialect::GlTransition:
            return {"transition", "vec4 transition(vec2 pvj_at)", "{ return transition(pvj_at); }"};
        case ShaderDialect::Shadertoy:
            return {"mainImage", "void mainImage(out vec4 pvj_color, vec2 pvj_at)",
                    "{ mainImage(pvj_color, pvj_at); }"};
        default: return {"main", "void main()", "{ main(); }"};
    }
}

/// A Shadertoy sees the macros that the site has. None depends on the driver, so a file takes the same branches on all.
std::string predefinedMacros(ShaderDialect dialect) {
    const std::string common = "#define __FILE__ 0\n#define GL_FRAGMENT_PRECISION_HIGH 1\n";
    if (dialect != ShaderDialect::Shadertoy) return common + "#define __VERSION__ 330\n#define GL_core_profile 1\n";
    return common + "#define __VERSION__ 300\n#define GL_ES 1\n#define HW_PERFORMANCE 0\n";
}

/// Throws glsl::Error.
std::string preprocessed(const ShaderStage& stage, ShaderDialect dialect) {
    glsl::Preprocessor preprocessor(dialect == ShaderDialect::Shadertoy);
    preprocessor.run(predefinedMacros(dialect));
    std::string code = preprocessor.run(stage.text);
    const EntryPoint entry = entryPointOf(dialect);
    const std::vector<Token> tokens = glsl::tokensOf(code);
    const auto isEntry = [&entry](const glsl::Function& function) { return function.name.text == entry.name; };
    if (preprocessor.hasMacro(entry.name) && std::ranges::none_of(glsl::functionsOf(tokens), isEntry))
        code.append(entry.head).append(preprocessor.run(std::string(entry.body)));
    glsl::checkDriverLimits(code, entry.name);
    return code;
}

/// The author's global variables, functions and structs whose names the host or the driver has too.
std::set<std::string> clashingNames(const std::vector<Token>& tokens, const ShaderFile& shader) {
    std::set<std::string> names;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const std::string_view before = tokens[at - 1].text;
        const bool isDeclared = tokens[at].isGlobal && (glsl::isName(before) || isOneOf(before, {",", "]", "}"}));
        if (!isDeclared) continue;
        const std::string name(tokens[at].text);
        const bool clashes =
            isDesktopFunction(name) || (shader.dialect == ShaderDialect::Shadertoy && isOfSomeShadertoys(name));
        if (clashes && !indexNamed(shader.inputs, name)) names.insert(name);
    }
    return names;
}

/// Takes out a declaration such as `uniform float TIME;` or `out vec4 color;`, since the host has made it already.
/// Returns the name of the fragment shader's own output, if it declared one.
std::string blankDeclarations(std::string& code, const std::set<std::string>& hosts, GlslStage stage) {
    const std::string original = code;
    const std::vector<Token> tokens = glsl::tokensOf(original);
    std::string output;
    for (std::size_t first = 0; first < tokens.size(); ++first) {
        if (!tokens[first].isGlobal || !isStorageWord(tokens[first].text)) continue;
        const auto textAt = [&tokens](std::size_t at) { return at < tokens.size() ? tokens[at].text : ""; };
        const std::size_t name = first + (isOneOf(textAt(first + 1), {"lowp", "mediump", "highp"}) ? 3 : 2);
        const std::size_t last = name + (textAt(name + 1) == "[" ? 4 : 1);
        if (textAt(last) != ";") continue;
        const bool isOutput = stage == GlslStage::Fragment && tokens[first].text == "out" && textAt(name - 1) == "vec4";
        if (!isOutput && !hosts.contains(std::string(textAt(name)))) continue;
        if (isOutput) output = textAt(name);
        constexpr std::size_t kLayoutTokens = 6;  // layout ( location = 0 )
        const bool hasLayout = first >= kLayoutTokens && tokens[first - kLayoutTokens].text == "layout";
        glsl::blank(code, tokens[hasLayout ? first - kLayoutTokens : first].offset, tokens[last].end());
    }
    return output;
}

std::string withHostPrefix(std::string_view name) {
    return std::string(kHostPrefix) + std::string(name);
}

/// The inputs of a gl-transition and a Shadertoy's mouse have no names in the code, so the code may use those names.
bool isHiddenInput(const ShaderFile& shader, const std::string& name) {
    const ShaderInput* input = shader.findInput(name);
    if (input == nullptr || input->isDeclaredInCode) return false;
    if (shader.dialect == ShaderDialect::GlTransition) return input->type == InputType::Image;
    return shader.dialect == ShaderDialect::Shadertoy && input->isPoint();
}

// Names are changed one token at a time and not with #define, so that a qualifier can be told from a name.
std::string withHostsNames(std::string code, const ShaderFile& shader, GlslStage stage) {
    const std::set<std::string> hosts = namesOfHost(shader);
    const std::string output = blankDeclarations(code, hosts, stage);

    const std::vector<Token> tokens = glsl::tokensOf(code);
    const std::set<std::string> clashing = clashingNames(tokens, shader);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        std::string word(tokens[at].text);
        if (word == "varying") word = stage == GlslStage::Vertex ? "out" : "in";
        if (word == "attribute") word = "in";
        if (word == "vv_FragNormCoord" || word == "vv_vertShaderInit") word = "isf" + word.substr(2);
        if (word == output) word = "gl_FragColor";
        if (clashing.contains(word)) word.insert(0, kAuthorPrefix);
        const bool isCall = at + 1 < tokens.size() && tokens[at + 1].text == "(";
        const bool hidesFunction = !isCall && isBuiltInFunction(word) && hosts.contains(word);
        if (isReplaced(word) || hidesFunction || (hasBecomeReserved(word) && !isQualifier(tokens, at)))
            word = withHostPrefix(word);
        result.append(code, copied, tokens[at].offset - copied);
        result += word;
        copied = tokens[at].end();
    }
    return result + "\n";
}

}  // namespace

std::set<std::string> namesOfHost(const ShaderFile& shader) {
    std::set<std::string> names{"ratio"};
    if (shader.dialect == ShaderDialect::Isf)
        names = {"TIME",       "TIMEDELTA", "FRAMEINDEX",        "DATE",
                 "RENDERSIZE", "PASSINDEX", "isf_FragNormCoord", "vv_FragNormCoord"};
    if (shader.dialect == ShaderDialect::Shadertoy)
        names = {"iResolution", "iTime",  "iGlobalTime",  "iTimeDelta",        "iFrame", "iFrameRate", "iSampleRate",
                 "iDate",       "iMouse", "iChannelTime", "iChannelResolution"};
    for (const ShaderInput& input : shader.inputs) {
        if (!input.isDeclaredInCode && !isHiddenInput(shader, input.name)) names.insert(input.name);
    }
    for (const ShaderImport& import : shader.imports) names.insert(import.name);
    for (const ShaderBuffer& buffer : shader.buffers) names.insert(buffer.name);
    return names;
}

std::string uniformName(const ShaderFile& shader, const std::string& name) {
    const bool hidesFunction = isBuiltInFunction(name) && namesOfHost(shader).contains(name);
    return hasBecomeReserved(name) || hidesFunction || isHiddenInput(shader, name) ? withHostPrefix(name) : name;
}

std::optional<std::string> rewrittenCode(const ShaderFile& shader, GlslStage stage, Diagnostics& diagnostics) {
    const ShaderStage& source = stage == GlslStage::Fragment ? shader.fragment : shader.vertex.value();
    try {
        return glsl::withVariablesAtZero(withHostsNames(preprocessed(source, shader.dialect), shader, stage));
    } catch (const glsl::Error& error) {
        diagnostics.add({.file = source.file.string(), .position = error.position, .message = error.what()});
        return std::nullopt;
    }
}

}  // namespace pvj

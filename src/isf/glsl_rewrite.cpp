#include "isf/glsl_rewrite.hpp"

#include "base/text.hpp"
#include "isf/glsl_text.hpp"

namespace pvj {
namespace {

using glsl::Token;

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// These were free as names in the GLSL that most shaders were written for.
bool hasBecomeReserved(std::string_view name) {
    return isOneOf(name, {"filter", "input",     "output", "sample", "smooth",  "flat",       "noperspective",
                          "common", "partition", "active", "patch",  "precise", "subroutine", "half",
                          "fixed",  "superp",    "layout", "buffer", "shared",  "resource"});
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

/// The host states the version and the extensions itself, ahead of all code.
void blankDirectives(std::string& code) {
    const std::string original = code;
    const std::vector<Token> tokens = glsl::tokensOf(original);
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (tokens[at].text != "#" || !isOneOf(tokens[at + 1].text, {"version", "extension"})) continue;
        glsl::blank(code, tokens[at].offset, std::min(original.find('\n', tokens[at].offset), code.size()));
    }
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

// Names are changed one token at a time and not with #define, so that a qualifier can be told from a name, and the
// author's own macros cannot clash with the host's.
std::string rewrittenCode(const ShaderFile& shader, GlslStage stage) {
    std::string code = stage == GlslStage::Fragment ? shader.fragment.code : shader.vertex.value().code;
    blankDirectives(code);
    const std::set<std::string> hosts = namesOfHost(shader);
    const std::string output = blankDeclarations(code, hosts, stage);

    const std::vector<Token> tokens = glsl::tokensOf(code);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        std::string word(tokens[at].text);
        if (word == "varying") word = stage == GlslStage::Vertex ? "out" : "in";
        if (word == "attribute") word = "in";
        if (word == "vv_FragNormCoord" || word == "vv_vertShaderInit") word = "isf" + word.substr(2);
        if (word == output) word = "gl_FragColor";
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

}  // namespace pvj

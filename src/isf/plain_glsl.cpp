#include "isf/plain_glsl.hpp"

#include <map>
#include <span>

#include "base/named.hpp"
#include "base/text.hpp"
#include "isf/glsl_rewrite.hpp"

namespace pvj {
namespace {

using glsl::Token;

std::optional<InputType> typeOfUniform(std::string_view word) {
    static const std::map<std::string_view, InputType> kTypes{
        {"float", InputType::Float}, {"int", InputType::Int},        {"bool", InputType::Bool},
        {"vec2", InputType::Point},  {"ivec2", InputType::IntPoint}, {"vec3", InputType::Rgb},
        {"vec4", InputType::Color},  {"sampler2D", InputType::Image}};
    const auto found = kTypes.find(word);
    return found == kTypes.end() ? std::nullopt : std::optional(found->second);
}

/// The numbers of "= vec2(0.5, -1)", up to a semicolon or a word. One number stands for all.
std::array<double, 4> numbersAfterEquals(std::string_view text) {
    const std::vector<Token> tokens = glsl::tokensOf(text);
    std::vector<double> numbers;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        std::string_view word = tokens[at].text;
        if (word == "true" || word == "false") word = word == "true" ? "1" : "0";
        if (word.ends_with('f')) word.remove_suffix(1);
        const std::optional<double> number = parseNumber(word);
        if (number) numbers.push_back(Range{-1e9, 1e9}.clamp(tokens[at - 1].text == "-" ? -*number : *number));
        if (tokens[at].isGlobal && (!numbers.empty() || word == ";")) break;
    }
    numbers.resize(4, numbers.size() == 1 ? numbers[0] : 0);
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

/// A default stands in the code after the name, or in a comment on the rest of that line.
std::array<double, 4> defaultAfter(const Token& name, std::string_view code, std::span<const glsl::Comment> comments) {
    constexpr std::size_t kLongestDefault = 200;
    std::string_view rest = code.substr(name.end(), kLongestDefault);
    rest = rest.substr(0, rest.find('\n'));
    if (trim(rest).starts_with('=')) return numbersAfterEquals(rest);
    const auto comment = std::ranges::lower_bound(comments, name.end(), {}, &glsl::Comment::offset);
    const bool isOnItsLine = comment != comments.end() && comment->offset < name.end() + rest.size();
    if (!isOnItsLine || !trim(comment->text).starts_with('=')) return {};
    return numbersAfterEquals(comment->text.substr(0, kLongestDefault));
}

void readUniforms(const std::vector<Token>& tokens, const std::vector<glsl::Comment>& comments, ShaderFile& shader) {
    const std::set<std::string> hosts = namesOfHost(shader);
    std::optional<InputType> type;
    bool isInUniform = false;
    for (std::size_t at = 0; at < tokens.size() && shader.inputs.size() <= kMaxShaderInputs; ++at) {
        const Token& token = tokens[at];
        if (!token.isGlobal) continue;
        if (token.text == "uniform" || token.text == ";") {
            isInUniform = token.text == "uniform";
            type.reset();
        } else if (isInUniform && !type) {
            type = typeOfUniform(token.text);
        } else if (type && (tokens[at - 1].text == "," || typeOfUniform(tokens[at - 1].text))) {
            const std::string name(token.text);
            const bool isArray = at + 1 < tokens.size() && tokens[at + 1].text == "[";
            if (!glsl::isName(name) || isArray || hosts.contains(name) || indexNamed(shader.inputs, name)) continue;
            ShaderInput input{.name = name, .type = *type, .isDeclaredInCode = true};
            input.start = defaultAfter(token, shader.fragment.code, comments);
            if (input.type == InputType::Rgb) input.start[3] = 1;
            shader.inputs.push_back(std::move(input));
        }
    }
}

bool hasPair(const std::vector<Token>& tokens, std::string_view left, std::string_view right) {
    const auto isThePair = [left, right](const Token& first, const Token& second) {
        return first.text == left && second.text == right;
    };
    return std::ranges::adjacent_find(tokens, isThePair) != tokens.end();
}

void makeGlTransition(ShaderFile& shader) {
    shader.dialect = ShaderDialect::GlTransition;
    shader.kind = ShaderKind::Transition;
    shader.pictureInput = "from";
    shader.nextPictureInput = "to";
    shader.progressInput = "progress";
    shader.inputs = {{.name = "from", .type = InputType::Image},
                     {.name = "to", .type = InputType::Image},
                     {.name = "progress", .ranges = {Range{0, 1}}}};
}

void makeShadertoy(const std::vector<Token>& tokens, ShaderFile& shader) {
    shader.dialect = ShaderDialect::Shadertoy;
    const bool pastesNumbers = hasPair(tokens, "iChannel", "##");
    for (const char* channel : {"iChannel0", "iChannel1", "iChannel2", "iChannel3"}) {
        if (pastesNumbers || glsl::mentions(tokens, channel))
            shader.inputs.push_back({.name = channel, .type = InputType::Image});
    }
    if (!shader.inputs.empty()) shader.pictureInput = shader.inputs.front().name;
    if (glsl::mentions(tokens, "iMouse"))
        shader.inputs.push_back({.name = "mouse", .type = InputType::Point, .ranges = {Range{0, 1}, Range{0, 1}}});
}

}  // namespace

void readPlainGlsl(const std::vector<glsl::Comment>& comments, ShaderFile& shader) {
    const std::vector<Token> tokens = glsl::tokensOf(shader.fragment.code);
    // A macro or a directive may stand for a function's type, or between the type and the name. So the name alone
    // counts too, unless the file plainly is of the other dialect.
    const bool isPlainlyShadertoy = hasPair(tokens, "void", "mainImage") || hasPair(tokens, "define", "mainImage");
    if (isPlainlyShadertoy || (glsl::mentions(tokens, "mainImage") && !hasPair(tokens, "vec4", "transition"))) {
        makeShadertoy(tokens, shader);
    } else if (hasPair(tokens, "vec4", "transition") || hasPair(tokens, "transition", "(")) {
        makeGlTransition(shader);
    } else {
        throw Failure(
            "this is no shader that can be played: it has no ISF header in /*{ }*/, no mainImage() as a Shadertoy "
            "has, and no transition() as a gl-transition has");
    }
    readUniforms(tokens, comments, shader);
}

}  // namespace pvj

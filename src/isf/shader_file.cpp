#include "isf/shader_file.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "isf/buffer_sizes.hpp"
#include "isf/glsl_text.hpp"
#include "isf/isf_header.hpp"
#include "isf/plain_glsl.hpp"

namespace pvj {
namespace {

/// Whether the shader divides the point by the size of its picture.
bool isDividedBySize(const std::vector<glsl::Token>& tokens, const std::string& name) {
    constexpr std::size_t kTokensApart = 4;  // As in `point.x / RENDERSIZE`.
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].text != name) continue;
        for (std::size_t next = at + 2; next <= at + kTokensApart && next < tokens.size(); ++next) {
            if (tokens[next].text == "RENDERSIZE" && tokens[next - 1].text == "/") return true;
        }
    }
    return false;
}

void findPixelPoints(ShaderFile& shader) {
    const std::vector<glsl::Token> tokens = glsl::tokensOf(shader.fragment.code);
    for (ShaderInput& input : shader.inputs) {
        if (input.type == InputType::Point && !input.ranges[0]) input.isInPixels = isDividedBySize(tokens, input.name);
    }
}

/// Throws Failure.
void checkLimits(const ShaderFile& shader) {
    const auto samplers = static_cast<std::size_t>(std::ranges::count_if(shader.inputs, &ShaderInput::isSampler));
    if (shader.inputs.size() > kMaxShaderInputs)
        throw Failure(fmt::format("it has more than the limit of {} inputs", kMaxShaderInputs));
    if (samplers + shader.imports.size() + shader.buffers.size() > kMaxShaderPictures) {
        throw Failure(fmt::format("it has more than the limit of {} image inputs, imported pictures and buffers",
                                  kMaxShaderPictures));
    }
    constexpr Size kUsualOutput{1920, 1080};
    bufferSizes(shader, kUsualOutput, {});
}

ShaderStage stageOf(const Path& file, const SourceText& source) {
    return {.file = file, .text = std::string(source.text()), .code = glsl::withoutComments(source.text())};
}

/// Also adds the vertex shader, if `source` has one.
void attachSource(ShaderFile& shader, const ShaderVersion& source) {
    shader.source = source;
    if (!source->vertexFile.empty()) shader.vertex = stageOf(source->vertexFile, SourceText(source->vertexText));
}

void reportUnreadable(const Path& file, const Failure& failure, Diagnostics& diagnostics) {
    diagnostics.add(
        {.file = file.string(), .position = {}, .message = fmt::format("cannot read the file: {}", failure.what())});
}

}  // namespace

const ShaderInput* ShaderFile::findInput(const std::string& name) const {
    if (const std::optional<std::size_t> exact = indexNamed(inputs, name)) return &inputs[*exact];
    const auto found =
        std::ranges::find_if(inputs, [&name](const ShaderInput& input) { return sameName(input.name, name); });
    return found == inputs.end() ? nullptr : &*found;
}

bool ShaderFile::listens() const {
    return std::ranges::any_of(inputs, &ShaderInput::isSound);
}

bool ShaderFile::remembers() const {
    return std::ranges::any_of(buffers, &ShaderBuffer::isPersistent);
}

// The content tells the dialect, since people give any of the three any ending.
std::optional<ShaderFile> parseShader(const Path& file, std::string bytes, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const SourceText source(std::move(bytes));
    const std::vector<glsl::Comment> comments = glsl::commentsOf(source.text());
    ShaderFile shader{.fragment = stageOf(file, source)};
    const auto header = std::ranges::find_if(comments, looksLikeIsfHeader);
    Position place;
    try {
        if (header != comments.end()) {
            place = source.positionAt(header->offset);
            glsl::blank(shader.fragment.text, 0, header->end);
            glsl::blank(shader.fragment.code, 0, header->end);
            readIsfHeader(header->text, source.positionAt(header->textOffset()), shader, diagnostics);
        } else {
            readPlainGlsl(comments, shader);
        }
        if (diagnostics.errorCount() == errorsBefore) checkLimits(shader);
    } catch (const Failure& failure) {
        diagnostics.add({.file = file.string(), .position = place, .message = failure.what()});
    }
    if (diagnostics.errorCount() > errorsBefore) return std::nullopt;
    findPixelPoints(shader);
    return shader;
}

std::array<Path, 2> vertexShaderFiles(const Path& fragment) {
    return {Path(fragment).replace_extension(".vs"), Path(fragment).replace_extension(".vert")};
}

std::optional<ShaderFile> loadShader(const ShaderVersion& source, Diagnostics& diagnostics) {
    std::optional<ShaderFile> shader = parseShader(source->file, source->text, diagnostics);
    if (shader) attachSource(*shader, source);
    return shader;
}

std::optional<ShaderFile> loadShader(const Path& file, Diagnostics& diagnostics) {
    Path reading = file;
    try {
        ShaderSource source{.file = file, .text = readFile(file, kMaxShaderBytes)};
        std::optional<ShaderFile> shader = parseShader(file, source.text, diagnostics);
        if (!shader) return shader;
        for (const Path& vertex : vertexShaderFiles(file)) {
            if (shader->dialect != ShaderDialect::Isf || !source.vertexFile.empty() || !isThere(vertex)) continue;
            source.vertexFile = reading = vertex;
            source.vertexText = readFile(vertex, kMaxShaderBytes);
        }
        attachSource(*shader, std::make_shared<const ShaderSource>(std::move(source)));
        return shader;
    } catch (const Failure& failure) {
        reportUnreadable(reading, failure, diagnostics);
        return std::nullopt;
    }
}

}  // namespace pvj

#include "render/shaders/shader_program.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "isf/glsl_rewrite.hpp"
#include "isf/glsl_text.hpp"
#include "render/shader_library.hpp"
#include "render/shaders/driver_log.hpp"

namespace pvj {
namespace {

/// In the order of InputType.
constexpr std::string_view kGlslTypes = "float int bool bool vec2 ivec2 vec3 vec4 sampler2D sampler2D sampler2D";
/// In the order of ShaderDialect.
constexpr std::string_view kDialectMacros = "pvj_ISF pvj_GL_TRANSITION pvj_SHADERTOY";

/// In the order of their texture units.
std::vector<std::string> samplersOf(const ShaderFile& shader) {
    std::vector<std::string> names;
    for (const ShaderInput& input : shader.inputs) {
        if (input.isSampler()) names.push_back(input.name);
    }
    for (const ShaderImport& import : shader.imports) names.push_back(import.name);
    for (const ShaderBuffer& buffer : shader.buffers) names.push_back(buffer.name);
    return names;
}

std::string declarationsOf(const ShaderFile& shader) {
    std::map<std::string, InputType> types;
    for (const ShaderInput& input : shader.inputs) {
        if (!input.isDeclaredInCode) types.emplace(input.name, input.type);
    }
    for (const ShaderImport& import : shader.imports) types.emplace(import.name, InputType::Image);
    for (const ShaderBuffer& buffer : shader.buffers) types.emplace(buffer.name, InputType::Image);

    std::string text;
    for (const auto& [name, type] : types) {
        const std::string uniform = uniformName(shader, name);
        text += fmt::format("uniform {} {};\n", nameOf(type, kGlslTypes), uniform);
        if (type != InputType::Image || name.starts_with('_')) continue;
        // The format's reference host has these for its own use, and some shaders read them.
        text += fmt::format(
            "#define _{0}_imgRect vec4(0.0, 0.0, 1.0, 1.0)\n#define _{0}_imgSize vec2(textureSize({1}, 0))\n"
            "#define _{0}_flip false\n",
            name, uniform);
    }
    return text;
}

std::string_view drawFunctionOf(ShaderDialect dialect) {
    switch (dialect) {
        case ShaderDialect::GlTransition: return "void pvj_draw() { pvj_gl_FragColor = transition(pvj_uv); }\n";
        case ShaderDialect::Shadertoy:
            return "void pvj_draw() { vec4 pvj_color = vec4(0.0); vec2 pvj_pixel = gl_FragCoord.xy; "
                   "mainImage(pvj_color, pvj_pixel); pvj_gl_FragColor = vec4(pvj_color.rgb, 1.0); }\n";
        default: return "void pvj_draw() { pvj_main(); }\n";
    }
}

// The author's code is source 0, with its own line numbers. The host's lines count from kFirstHostLine, since not every
// driver names the source in its messages. The extensions let through what other hosts' compilers forgive, such as an
// int where a float is due, and give WebGL's functions that pack numbers.
std::string textOf(const ShaderFile& shader, GlslStage stage, const std::string& code, const ShaderFiles& parts) {
    const std::string hostLines = fmt::format("#line {}\n", kFirstHostLine);
    std::string text =
        "#version 330 core\n#extension GL_ARB_shading_language_420pack : enable\n"
        "#extension GL_ARB_gpu_shader5 : enable\n#extension GL_ARB_shading_language_packing : enable\n";
    text += hostLines + fmt::format("#define {}\n", nameOf(shader.dialect, kDialectMacros));
    if (stage == GlslStage::Vertex) text += "#define pvj_VERTEX\n";
    text += declarationsOf(shader) + parts.at("host_common.glsl");
    if (stage == GlslStage::Vertex) {
        if (!shader.vertex) return text + "void main() { isf_vertShaderInit(); }\n";
        return text + "#line 1\n" + code + hostLines + "void main() { pvj_zeroGlobals(); pvj_main(); }\n";
    }
    text += "#define dither pvj_dither\n" + parts.at("dither.glsl") + "#undef dither\n" + parts.at("host_main.glsl");
    return text + "#line 1\n" + code + hostLines + std::string(drawFunctionOf(shader.dialect));
}

bool fillsTarget(const ShaderFile& shader) {
    if (shader.vertex && glsl::mentions(glsl::tokensOf(shader.vertex->code), "gl_Position")) return false;
    return !glsl::mentions(glsl::tokensOf(shader.fragment.code), "discard");
}

}  // namespace

std::shared_ptr<const ShaderProgram> compileShader(ShaderFile file, Diagnostics& diagnostics) try {
    const std::optional<std::string> vertex =
        file.vertex ? rewrittenCode(file, GlslStage::Vertex, diagnostics) : std::optional(std::string());
    const std::optional<std::string> fragment = rewrittenCode(file, GlslStage::Fragment, diagnostics);
    if (!vertex || !fragment) return nullptr;
    const ShaderFiles parts = builtInShaders();
    gl::Program program({.file = file.vertex ? file.vertex->file : file.path(),
                         .text = textOf(file, GlslStage::Vertex, *vertex, parts)},
                        {.file = file.path(), .text = textOf(file, GlslStage::Fragment, *fragment, parts)});
    program.use();
    int unit = 0;
    for (const std::string& name : samplersOf(file)) program.setInt(uniformName(file, name), unit++);
    program.setInt("pvj_dry", kDryUnit);
    std::vector<std::string> uniforms;
    for (const ShaderInput& input : file.inputs) uniforms.push_back(uniformName(file, input.name));
    const bool fills = fillsTarget(file);
    return std::make_shared<const ShaderProgram>(ShaderProgram{
        .file = std::move(file), .program = std::move(program), .inputUniforms = uniforms, .fillsTarget = fills});
} catch (const gl::CompileFailure& failure) {
    addDriverErrors(failure.file, failure.log, diagnostics);
    return nullptr;
}

}  // namespace pvj

#include "render/shaders/shader_uniforms.hpp"

#include <fmt/chrono.h>

#include "isf/shader_parameters.hpp"

namespace pvj {
namespace {

int toInt(double number) {
    return static_cast<int>(Range{-2e9, 2e9}.clamp(number));
}

void setInput(const gl::Program& program, const std::string& name, InputType type, const std::array<double, 4>& value) {
    switch (type) {
        case InputType::Float: program.set(name, {value[0]}); break;
        case InputType::Int: program.setInt(name, toInt(value[0])); break;
        case InputType::Bool:
        case InputType::Event: program.setInt(name, value[0] != 0 ? 1 : 0); break;
        case InputType::Point: program.set(name, {value[0], value[1]}); break;
        case InputType::IntPoint: program.setInts(name, toInt(value[0]), toInt(value[1])); break;
        case InputType::Rgb: program.set(name, {value[0], value[1], value[2]}); break;
        case InputType::Color: program.set(name, {value[0], value[1], value[2], value[3]}); break;
        default: break;
    }
}

void setShadertoyUniforms(const ShaderProgram& shader, const ShaderClock& clock, const ShaderValues& values,
                          Size size) {
    const gl::Program& program = shader.program;
    program.set("iResolution", {static_cast<double>(size.width), static_cast<double>(size.height), 1});
    program.set("iTime", {clock.time});
    program.set("iGlobalTime", {clock.time});
    program.set("iTimeDelta", {clock.sinceLastFrame});
    program.setInt("iFrame", clock.frameIndex);
    program.set("iDate", {clock.date[0], clock.date[1] - 1, clock.date[2], clock.date[3]});
    for (int channel = 0; channel < 4; ++channel) program.set(fmt::format("iChannelTime[{}]", channel), {clock.time});
    const ShaderInput* mouse = shader.file.findInput("mouse");
    if (mouse == nullptr) return;
    // Anywhere but in its corner, the mouse counts as pressed there.
    const std::array<double, 4> share = numbersOf(*mouse, values);
    const Point pixel{share[0] * size.width, share[1] * size.height};
    program.set("iMouse", {pixel.x, pixel.y, pixel.x, pixel.y});
}

}  // namespace

std::array<double, 4> dateNow() {
    const auto now = std::chrono::system_clock::now();
    const std::tm local = fmt::localtime(std::chrono::system_clock::to_time_t(now));
    const double fraction = wrap(std::chrono::duration<double>(now.time_since_epoch()).count(), 1);
    return {local.tm_year + 1900.0, local.tm_mon + 1.0, static_cast<double>(local.tm_mday),
            local.tm_hour * 3600 + local.tm_min * 60 + local.tm_sec + fraction};
}

void setFrameUniforms(const ShaderProgram& shader, const ShaderClock& clock, const ShaderValues& values, Size size) {
    const gl::Program& program = shader.program;
    for (std::size_t index = 0; index < shader.file.inputs.size(); ++index) {
        const ShaderInput& input = shader.file.inputs[index];
        setInput(program, shader.inputUniforms[index], input.type, numbersOf(input, values));
    }
    switch (shader.file.dialect) {
        case ShaderDialect::Isf:
            program.set("TIME", {clock.time});
            program.set("TIMEDELTA", {clock.sinceLastFrame});
            program.setInt("FRAMEINDEX", clock.frameIndex);
            program.set("DATE", {clock.date[0], clock.date[1], clock.date[2], clock.date[3]});
            break;
        case ShaderDialect::GlTransition: program.set("ratio", {size.aspect()}); break;
        case ShaderDialect::Shadertoy: setShadertoyUniforms(shader, clock, values, size);
    }
}

void setPassUniforms(const ShaderProgram& shader, std::size_t pass, Point size) {
    if (shader.file.dialect != ShaderDialect::Isf) return;
    shader.program.setInt("PASSINDEX", static_cast<int>(pass));
    shader.program.set("RENDERSIZE", {size.x, size.y});
}

void setImageSize(const ShaderProgram& shader, const ShaderInput& input, Size size) {
    if (shader.file.dialect != ShaderDialect::Shadertoy || input.isDeclaredInCode) return;
    shader.program.set(fmt::format("iChannelResolution[{}]", input.name.back()),
                       {static_cast<double>(size.width), static_cast<double>(size.height), 1});
}

}  // namespace pvj

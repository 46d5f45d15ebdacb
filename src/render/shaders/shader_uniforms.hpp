#pragma once

#include "render/shaders/shader_program.hpp"

namespace pvj {

/// After so many seconds a shader's time turns round, and runs back to 0. A float then still tells 4 ms apart.
inline constexpr double kShaderTimeTurns = 65536;

/// The time that a shader gets for a time of the show. It never jumps.
inline double shaderTime(double seconds) {
    return kShaderTimeTurns - std::abs(wrap(seconds, 2 * kShaderTimeTurns) - kShaderTimeTurns);
}

/// What holds for all the passes of one frame.
struct ShaderClock {
    double time = 0;
    double sinceLastFrame = 0;
    int frameIndex = 0;
    std::array<double, 4> date{};  ///< The year, the month from 1, the day, and the seconds since midnight.
};

std::array<double, 4> dateNow();

// Each dialect has its own names for these. The program must be in use.
void setFrameUniforms(const ShaderProgram& shader, const ShaderClock& clock, const ShaderValues& values, Size size);
void setPassUniforms(const ShaderProgram& shader, std::size_t pass, Point size);
/// Tells a Shadertoy the size of one of its channels.
void setImageSize(const ShaderProgram& shader, const ShaderInput& input, Size size);

}  // namespace pvj

#include "render/shaders/slow_shader_watch.hpp"

#include <utility>

namespace pvj {

// One slow frame may be the machine's fault, so a shader gets a second chance unless it was far over the limit.
std::map<std::string, double> SlowShaderWatch::startFrame(double now) {
    constexpr double kFarOver = 4;
    std::map<std::string, double> tooSlow;
    for (const auto& [file, seconds] : taken_) {
        const bool wasSlowBefore = takenBefore_[file] > limit_;
        if (seconds > (wasSlowBefore ? limit_ : kFarOver * limit_)) tooSlow.emplace(file, seconds);
    }
    takenBefore_ = std::exchange(taken_, {});
    isTiming_ = now - std::exchange(lastStart_, now).value_or(now) > limit_;
    return tooSlow;
}

}  // namespace pvj

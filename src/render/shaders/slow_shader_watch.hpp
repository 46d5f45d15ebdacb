#pragma once

#include <map>
#include <optional>
#include <string>

namespace pvj {

/// Finds the shader that holds the frames up. Timing a shader means waiting for the GPU, so that is done only in a
/// frame that follows a slow one.
class SlowShaderWatch {
public:
    /// `limit`: the seconds that one shader may take in one frame.
    explicit SlowShaderWatch(double limit) : limit_(limit) {}

    /// Returns the shaders that have proved too slow, with the seconds that each last took.
    std::map<std::string, double> startFrame(double now);
    bool isTiming() const { return isTiming_; }
    void addTime(const std::string& file, double seconds) { taken_[file] += seconds; }
    double limit() const { return limit_; }

private:
    double limit_;
    std::optional<double> lastStart_;
    bool isTiming_ = false;
    std::map<std::string, double> taken_, takenBefore_;  ///< In this frame, and in the one before.
};

}  // namespace pvj

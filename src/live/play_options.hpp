#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/math.hpp"

namespace pvj {

struct OscOptions {
    std::optional<int> port;
    bool lan = false;
    std::vector<std::string> allowed;
};

struct PlayOptions {
    std::string set;
    std::string monitor;
    Path venue, record;
    std::optional<Size> window;
    bool noPanel = false;
    bool supervise = false;
    bool fixedResolution = false;
    OscOptions osc;
    std::optional<int> feedbackPort;
    std::optional<std::string> audio;
    std::string abletonHost;
    std::optional<int> abletonPort, abletonReplyPort;
    std::vector<std::string> mappings;
    std::vector<std::string> overrides;
};

}  // namespace pvj

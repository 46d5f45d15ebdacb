#include "render/portal/portal_constants.hpp"

#include <fmt/core.h>

namespace pvj {

std::string formula::shaderDefines() {
    const auto define = [](const char* name, double value) {
        return fmt::format("#define {} ({:.6f})\n", name, value);
    };
    return define("FOG_RIPPLE", kFogRipple) + define("FOG_RISE_START", kFogRiseStart) +
           define("FOG_RISE_WIDTH", kFogRiseEnd - kFogRiseStart) + define("BORDER_WIDTH", 1 - kBorderStart);
}

}  // namespace pvj

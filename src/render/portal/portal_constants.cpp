#include "render/portal/portal_constants.hpp"

#include <fmt/core.h>

namespace pvj {

std::string formula::shaderDefines() {
    return fmt::format("#define BORDER_WIDTH ({:.6f})\n", 1 - kBorderStart);
}

}  // namespace pvj

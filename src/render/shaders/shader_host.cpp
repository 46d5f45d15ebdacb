#include "render/shaders/shader_host.hpp"

#include <fmt/core.h>

#include "base/time.hpp"

namespace pvj {

void ShaderHost::update(Size output) {
    // A trial gives only an estimate, so it refuses the clear cases and leaves the others to the watch.
    constexpr double kClearlyOver = 3;
    cache.update(output, kClearlyOver * watch.limit());
    if (!cache.isLive()) return;
    for (const auto& [file, seconds] : watch.startFrame(steadySeconds()))
        cache.bypass(file, fmt::format("it is too slow for this machine, at {:.2f} s a frame", seconds));
}

}  // namespace pvj

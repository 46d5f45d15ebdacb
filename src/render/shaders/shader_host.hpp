#pragma once

#include "gl/driver.hpp"
#include "render/shaders/shader_cache.hpp"
#include "render/shaders/shader_tools.hpp"
#include "render/shaders/slow_shader_watch.hpp"

namespace pvj {

/// What all the looks of one GL context share in order to run performers' shaders.
struct ShaderHost {
    ShaderHost(const SourceProvider& provider, PictureLoader& pictures, Log& log, std::optional<ShaderCache::Live> live)
        : cache(provider, pictures, log, std::move(live)), watch(gl::isSoftware() ? kSlowInSoftware : kSlowOnAGpu) {}

    /// Once a frame, after all requests.
    void update(Size output);

    /// In seconds. Without a graphics card, even the plain show takes several frames' time.
    static constexpr double kSlowOnAGpu = 0.1, kSlowInSoftware = 0.25;

    ShaderCache cache;
    ShaderTools tools;
    SlowShaderWatch watch;
};

}  // namespace pvj

#pragma once

#include <glad/gl.h>

#include <string>

/// Facts about the current context's driver.
namespace pvj::gl {

inline std::string rendererName() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

inline std::string driverVersion() {
    return reinterpret_cast<const char*>(glGetString(GL_VERSION));
}

inline bool isSoftware() {
    const std::string name = rendererName();
    return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

}  // namespace pvj::gl

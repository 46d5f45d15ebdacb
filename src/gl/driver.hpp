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

/// How a picture is sampled beyond its edges. Mirroring is free on a GPU. In software the shader does it faster.
inline GLenum pictureWrapping() {
    return isSoftware() ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

}  // namespace pvj::gl

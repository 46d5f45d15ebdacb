#pragma once

#include <memory>
#include <string>

namespace pvj {

/// One version of a performer's shader: the bytes of its files, as they were read.
struct ShaderSource {
    std::string file, text;
    std::string vertexFile{}, vertexText{};  ///< Empty if the shader has no vertex shader.
    bool operator==(const ShaderSource&) const = default;
};
/// A version never changes, so any thread may read it.
using ShaderVersion = std::shared_ptr<const ShaderSource>;

}  // namespace pvj

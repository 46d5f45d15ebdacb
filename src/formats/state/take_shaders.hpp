#pragma once

#include <map>
#include <vector>

#include "base/files.hpp"
#include "picture/shader_source.hpp"

namespace pvj {

// A take holds each version of a shader that ran, on a line that starts with `g`. take_writer.hpp gives the format.

/// Enough for two files at the limit of their size, with every byte escaped.
inline constexpr std::size_t kLongestShaderLine = std::size_t{16} << 20U;

std::string takeLine(const ShaderSource& shader);
/// `content` is the line without its "g ". Throws Failure.
ShaderVersion readShaderLine(std::string_view content);

/// The first version of each shader in a take. A replay needs these before it reaches their lines, because it skips
/// the moment in which the first shaders were still compiling. This reads the whole file, and stops at a damaged
/// shader without a message, since the TakeReader reports the damage when it gets there.
std::vector<ShaderVersion> firstShaderVersions(const Path& take);

/// The version of each shader that is in force at one point of a take, while that is written or read.
class TakeShaders {
public:
    /// Puts this version in force. Returns false if the same text was in force already.
    bool update(const ShaderVersion& version);
    bool holds(const std::string& file) const { return versions_.contains(file); }

private:
    std::map<std::string, ShaderVersion> versions_;  ///< By file.
};

}  // namespace pvj

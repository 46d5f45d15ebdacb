#pragma once

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace pvj {

/// An FFmpeg command for the user to run. It writes a silent copy beside the clip, under the clip's name with `ending`.
/// `inputOptions` are empty or end in a space.
inline std::string conversionCommand(const std::string& path, std::string_view inputOptions,
                                     std::string_view outputOptions, const std::string& ending) {
    const Path file = std::filesystem::absolute(path);
    const Path converted = file.parent_path() / (file.stem().string() + ending);
    return fmt::format("ffmpeg {}-i {} -an {} {}", inputOptions, shellQuoted(file.string()), outputOptions,
                       shellQuoted(converted.string()));
}

}  // namespace pvj

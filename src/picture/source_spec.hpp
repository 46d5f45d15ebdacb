#pragma once

#include <compare>
#include <functional>
#include <string>
#include <string_view>

namespace pvj {

/// Saved state holds these by number, so a new kind goes at the end.
enum class SourceKind { Still, Clip, Camera };

/// How a source's picture depends on time.
enum class Timing {
    Fixed,  ///< One picture.
    Timed,  ///< It has a length, and any moment of it can be asked for.
    Live,   ///< It gives its newest frame, and can be open only once.
};

/// What the rest of the program needs to know about a kind of source.
struct SourceTraits {
    std::string_view word;  ///< For people to read.
    Timing timing = Timing::Fixed;
    bool isFile = true;  ///< Its name is a path, which is watched for changes.
};

/// Where a picture comes from. It is plain data, and means the same in every show and in every run.
struct SourceSpec {
    SourceKind kind = SourceKind::Still;
    std::string name;  ///< The path of the file or the device.

    /// This is the one place that tells a kind from a name. It does not touch the disk.
    static SourceSpec fromPath(std::string path);

    const SourceTraits& traits() const;
    auto operator<=>(const SourceSpec&) const = default;  // NOLINT(modernize-use-nullptr): the compiler's own 0
};

inline constexpr std::size_t kSourceKindCount = 3;

struct SourceHash {
    std::size_t operator()(const SourceSpec& source) const { return std::hash<std::string>()(source.name); }
};

}  // namespace pvj

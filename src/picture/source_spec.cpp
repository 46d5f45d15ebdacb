#include "picture/source_spec.hpp"

#include <array>

#include "picture/media_names.hpp"

namespace pvj {
namespace {

/// By SourceKind.
constexpr std::array<SourceTraits, kSourceKindCount> kSourceTraits{{
    {.word = "still", .timing = Timing::Fixed, .isFile = true},
    {.word = "clip", .timing = Timing::Timed, .isFile = true},
    {.word = "camera", .timing = Timing::Live, .isFile = false},
}};

}  // namespace

SourceSpec SourceSpec::fromPath(std::string path) {
    SourceKind kind = hasClipEnding(path) ? SourceKind::Clip : SourceKind::Still;
    if (path.starts_with("/dev/video") || path.starts_with("/dev/v4l/")) kind = SourceKind::Camera;
    return {.kind = kind, .name = std::move(path)};
}

const SourceTraits& SourceSpec::traits() const {
    return kSourceTraits.at(static_cast<std::size_t>(kind));
}

}  // namespace pvj

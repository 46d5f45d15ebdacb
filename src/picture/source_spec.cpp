#include "picture/source_spec.hpp"

namespace pvj {

SourceSpec SourceSpec::fromPath(std::string path) {
    const bool isCamera = path.starts_with("/dev/video") || path.starts_with("/dev/v4l/");
    return {.kind = isCamera ? SourceKind::Camera : SourceKind::File, .name = std::move(path)};
}

}  // namespace pvj

#include "picture/source_spec.hpp"

namespace pvj {
namespace {
/// Paths in a show are absolute, so none starts like this.
constexpr std::string_view kTextPrefix = "text:";
}  // namespace

SourceSpec SourceSpec::fromPath(std::string path) {
    if (path.starts_with(kTextPrefix)) return {.kind = SourceKind::Text, .name = path.substr(kTextPrefix.size())};
    const bool isCamera = path.starts_with("/dev/video") || path.starts_with("/dev/v4l/");
    return {.kind = isCamera ? SourceKind::Camera : SourceKind::File, .name = std::move(path)};
}

std::string SourceSpec::itemForText(const std::string& text) {
    return std::string(kTextPrefix) + text;
}

}  // namespace pvj

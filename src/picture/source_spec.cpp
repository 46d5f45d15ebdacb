#include "picture/source_spec.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {
/// Paths in a show are absolute, so none starts like these.
constexpr std::string_view kNodePrefix = "pipewire:";
constexpr std::string_view kTextPrefix = "text:";
}  // namespace

SourceSpec SourceSpec::fromPath(std::string path) {
    if (path.starts_with(kTextPrefix)) return ofText(path.substr(kTextPrefix.size()));
    if (path.find(':') == kNodePrefix.size() - 1 && sameName(path.substr(0, kNodePrefix.size()), kNodePrefix))
        return {.kind = SourceKind::Node, .name = itemForNode(trim(std::string_view(path).substr(kNodePrefix.size())))};
    const std::string ending = foldCase(Path(path).extension().string());
    if (ending == ".fs" || ending == ".glsl" || ending == ".frag") return ofShader(std::move(path));
    const bool isCamera = path.starts_with("/dev/video") || path.starts_with("/dev/v4l/");
    return {.kind = isCamera ? SourceKind::Camera : SourceKind::File, .name = std::move(path)};
}

SourceSpec SourceSpec::forShader(std::string path) {
    SourceSpec source = fromPath(std::move(path));
    source.isForShader = true;
    return source;
}

SourceSpec SourceSpec::ofText(std::string_view words, std::string_view font) {
    return {.kind = SourceKind::Text, .name = std::string(words), .font = std::string(font)};
}

std::string SourceSpec::itemForNode(std::string_view name) {
    return std::string(kNodePrefix) + std::string(name);
}

std::string SourceSpec::itemForText(const std::string& text) {
    return std::string(kTextPrefix) + text;
}

}  // namespace pvj

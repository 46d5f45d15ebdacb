#include "picture/source_spec.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {
/// Paths in a show are absolute, so none starts like this.
constexpr std::string_view kTextPrefix = "text:";
}  // namespace

SourceSpec SourceSpec::fromPath(std::string path) {
    if (path.starts_with(kTextPrefix)) return ofText(path.substr(kTextPrefix.size()));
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

std::string SourceSpec::itemForText(const std::string& text) {
    return std::string(kTextPrefix) + text;
}

}  // namespace pvj

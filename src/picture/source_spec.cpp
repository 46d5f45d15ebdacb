#include "picture/source_spec.hpp"

#include <array>

#include "base/files.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {
// Paths in a show are absolute, so no path starts like these. A node's prefix may be written in any letter case.
constexpr std::array kNodePrefixes{kPipeWirePrefix};
constexpr std::string_view kTextPrefix = "text:";
}  // namespace

SourceSpec SourceSpec::fromPath(std::string path) {
    if (path.starts_with(kTextPrefix)) return ofText(path.substr(kTextPrefix.size()));
    for (const std::string_view prefix : kNodePrefixes) {
        if (path.find(':') != prefix.size() - 1 || !sameName(path.substr(0, prefix.size()), prefix)) continue;
        const std::string name(trim(std::string_view(path).substr(prefix.size())));
        return {.kind = SourceKind::Node, .name = std::string(prefix) + name};
    }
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

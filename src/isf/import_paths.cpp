#include "isf/import_paths.hpp"

#include <yaml-cpp/yaml.h>

#include "base/source_text.hpp"

namespace pvj {
namespace {

std::size_t offsetOfPosition(const std::string& text, Position position) {
    std::size_t offset = 0;
    for (int line = 1; line < position.line; ++line) offset = text.find('\n', offset) + 1;
    return offset + static_cast<std::size_t>(position.column - 1);
}

/// Of the JSON string that starts there, with both its quotes. 0 if none does.
std::size_t lengthOfJsonString(const std::string& text, std::size_t start) {
    if (start >= text.size() || text[start] != '"') return 0;
    for (std::size_t at = start + 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '"') return at + 1 - start;
    }
    return 0;
}

std::string asJsonString(const Path& path) {
    YAML::Emitter emitter;
    emitter << YAML::DoubleQuoted << path.string();
    return emitter.c_str();
}

}  // namespace

std::optional<std::string> withImportPaths(const ShaderFile& shader,
                                           const std::function<Path(const ShaderImport&)>& pathOf) {
    if (shader.imports.empty()) return std::nullopt;
    const std::string before = SourceText(readFile(shader.path(), kMaxShaderBytes)).text();
    std::string text = before;
    // The last goes first, so that a new length does not move the others.
    for (auto import = shader.imports.rbegin(); import != shader.imports.rend(); ++import) {
        const Path path = pathOf(*import);
        if (path.empty()) continue;
        const std::size_t start = offsetOfPosition(before, import->position);
        const std::size_t length = lengthOfJsonString(before, start);
        if (length == 0)
            throw Failure(shader.path().string() + ": the PATH of '" + import->name + "' must be in double quotes");
        text.replace(start, length, asJsonString(path));
    }
    return text != before ? std::optional(text) : std::nullopt;
}

}  // namespace pvj

#include "cli/check_shaders.hpp"

#include <fmt/core.h>

#include <set>

#include "isf/glsl_rewrite.hpp"
#include "render/shaders/shader_program.hpp"

namespace pvj {

ShaderChecker::ShaderChecker(bool compiles) {
    if (compiles) context_.emplace();
}

void ShaderChecker::check(const Path& file, Diagnostics& diagnostics) const {
    std::optional<ShaderFile> shader = loadShader(file, diagnostics);
    if (!shader) return;
    for (const ShaderImport& import : shader->imports) {
        if (isThere(import.file)) continue;
        diagnostics.add(
            {.isError = false,
             .file = file.string(),
             .position = import.position,
             .message = fmt::format("no picture found at '{}'; a plain one stands in", import.file.string())});
    }
    if (context_) {
        compileShader(std::move(*shader), diagnostics);
        return;
    }
    // The directives and the limits need no driver.
    if (shader->vertex) rewrittenCode(*shader, GlslStage::Vertex, diagnostics);
    rewrittenCode(*shader, GlslStage::Fragment, diagnostics);
}

void ShaderChecker::checkAll(const Set& show, Diagnostics& diagnostics) const {
    std::set<std::string> files;
    forEachShader(show, [&files](const ShaderUse& use, const ShaderPlace&) { files.insert(use.file); });
    for (const PlaylistDescription& playlist : show.playlists) {
        for (const SourceSpec& source : *playlist.sources) {
            if (source.isShader()) files.insert(source.name);
        }
    }
    for (const std::string& file : files) {
        Diagnostics own;
        // The set's reader has already named those that are not there.
        if (isThere(file)) check(file, own);
        diagnostics.addAsWarnings(own);
    }
}

}  // namespace pvj

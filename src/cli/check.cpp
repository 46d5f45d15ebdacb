#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/check_fonts.hpp"
#include "cli/check_pictures.hpp"
#include "cli/check_shaders.hpp"
#include "cli/commands.hpp"
#include "formats/file_kind.hpp"
#include "formats/loading.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "formats/set/scenes.hpp"
#include "formats/set/set_file.hpp"
#include "formats/set/stored_scenes_file.hpp"
#include "formats/venue/venue_file.hpp"
#include "isf/shader_catalog.hpp"

namespace pvj {
namespace {

void checkFile(Reader& reader, Thoroughness thoroughness, const ShaderChecker& shaders) {
    const std::optional<yaml::Node> root = loadFileOrFolder(reader);
    if (!root) return;
    const FileKind kind = kindOf(*root);
    if (kind == FileKind::Mapping) {
        readMapping(reader, *root, nullptr);
    } else if (kind == FileKind::Venue) {
        Venue venue;
        readVenue(reader, *root, venue);
    } else {
        const SetFile set = readSet(reader, *root, {.storedScenes = SetOptions::StoredScenes::FailIfDamaged});
        checkFonts(reader, *root, set.show);
        checkPictures(reader, *root, set.show, thoroughness);
        shaders.checkAll(set.show, reader.diagnostics());
    }
}

/// A shader by its ending, its vertex shader's ending or its name. A shipped set of that name wins.
std::optional<Path> shaderToCheck(const std::string& argument) {
    if (SourceSpec::fromPath(argument).isShader()) return findShader(argument);
    const Path fragment = Path(argument).replace_extension(".fs");
    if (std::ranges::count(vertexShaderFiles(fragment), Path(argument)) > 0) return fragment;
    if (isThere(argument) || std::ranges::count(shippedSetNames(), argument) > 0) return std::nullopt;
    return shaderNamed(argument);
}

}  // namespace

int check(const std::vector<std::string>& files, Thoroughness thoroughness, bool compiles) {
    const ShaderChecker shaders(compiles);
    int status = 0;
    for (const std::string& file : files) {
        Diagnostics diagnostics;
        try {
            if (const std::optional<Path> shader = shaderToCheck(file)) {
                shaders.check(*shader, diagnostics);
            } else if (file.ends_with(".scenes.yaml") && isThere(file)) {
                loadStoredScenes(file, diagnostics);
            } else {
                Reader reader = readerForSet(findSet(file), diagnostics);
                checkFile(reader, thoroughness, shaders);
            }
        } catch (const Failure& failure) {
            diagnostics.add({.file = file, .position = {}, .message = failure.what()});
        }
        for (const Diagnostic& diagnostic : diagnostics.sorted()) fmt::print("{}\n", diagnostic.text());
        if (diagnostics.hasErrors()) {
            status = 1;
        } else {
            fmt::print("{}: {}\n", printable(file),
                       diagnostics.sorted().empty() ? "ok" : "usable, but see the warnings");
        }
    }
    return status;
}

}  // namespace pvj

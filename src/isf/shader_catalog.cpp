#include "isf/shader_catalog.hpp"

#include "base/text.hpp"
#include "picture/media_names.hpp"
#include "picture/source_spec.hpp"

namespace pvj {
namespace {

/// Also what stands before the name of a shader of the shipped rack.
constexpr std::string_view kRackFolder = "rack/";
/// Collections come in folders of their own, so those are looked into as well.
constexpr int kFolderDepth = 3;

void addShadersIn(const Path& folder, bool isShipped, int depth, std::vector<CatalogEntry>& entries) {
    for (const std::string& entry : entriesOf(folder)) {
        if (isFolder(entry)) {
            if (depth > 0) addShadersIn(entry, isShipped, depth - 1, entries);
        } else if (SourceSpec::fromPath(entry).isShader()) {
            entries.push_back({.name = Path(entry).stem(), .file = entry, .isShipped = isShipped});
        }
    }
}

}  // namespace

Path userShaderFolder() {
    return userDataFolder() / "shaders";
}

std::vector<CatalogEntry> shaderCatalog() {
    std::vector<CatalogEntry> entries;
    for (const char* folder : {"effects", "generators", "transitions"})
        addShadersIn(dataFolder() / "shaders" / folder, true, 0, entries);
    addShadersIn(userShaderFolder(), false, kFolderDepth, entries);
    return entries;
}

std::optional<Path> rackShaderNamed(const std::string& name) {
    for (const std::string& file : entriesOf(dataFolder() / "shaders" / kRackFolder)) {
        if (sameName(Path(file).stem().string(), name)) return file;
    }
    return std::nullopt;
}

std::optional<Path> shaderNamed(const std::string& name) {
    if (name.starts_with(kRackFolder)) return rackShaderNamed(name.substr(kRackFolder.size()));
    if (name.find('/') != std::string::npos) return std::nullopt;
    for (const CatalogEntry& entry : shaderCatalog()) {
        if (sameName(entry.name, name) || sameName(entry.file.filename().string(), name)) return entry.file;
    }
    return rackShaderNamed(name);
}

std::string nameOfShippedShader(const Path& file) {
    const bool isOfRack = file.parent_path().filename().string() + "/" == kRackFolder;
    return std::string(isOfRack ? kRackFolder : "") + file.stem().string();
}

Path findShader(const std::string& argument) {
    return isThere(argument) && !isFolder(argument) ? Path(argument) : shaderNamed(argument).value_or(argument);
}

bool isShippedShader(const Path& file) {
    return file.parent_path().parent_path() == dataFolder() / "shaders";
}

std::vector<ListedShader> readShaderCatalog() {
    std::vector<ListedShader> listed;
    for (const CatalogEntry& entry : shaderCatalog()) {
        Diagnostics diagnostics;
        std::optional<ShaderFile> shader = loadShader(entry.file, diagnostics);
        listed.push_back({.entry = entry, .shader = std::move(shader), .problem = diagnostics.firstError()});
    }
    return listed;
}

}  // namespace pvj

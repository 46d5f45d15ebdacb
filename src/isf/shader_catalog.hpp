#pragma once

#include "isf/shader_file.hpp"

namespace pvj {

// The shaders that are known by name: the shipped ones, and the user's own.

Path userShaderFolder();

struct CatalogEntry {
    std::string name;  ///< That of its file, without the ending.
    Path file;
    bool isShipped = false;
};

/// The shipped ones first, each part in natural order. It reads folders, and opens no file.
std::vector<CatalogEntry> shaderCatalog();
/// In any letter case, with or without its ending. A shipped one wins, so that a set looks the same everywhere.
/// Those that were made for the rack come after the user's own, and "rack/NAME" always means one of them.
std::optional<Path> shaderNamed(const std::string& name);
std::optional<Path> rackShaderNamed(const std::string& name);
/// The name by which `shaderNamed` finds it on any machine.
std::string nameOfShippedShader(const Path& file);
/// For a command line: the file itself if it is there, and otherwise the shader of that name, if there is one.
Path findShader(const std::string& argument);
/// By its path alone.
bool isShippedShader(const Path& file);

/// A shader of the catalog with what its header says.
struct ListedShader {
    CatalogEntry entry;
    std::optional<ShaderFile> shader;  ///< Unset if it is broken.
    std::string problem{};             ///< Its first error, then.
};
std::vector<ListedShader> readShaderCatalog();

}  // namespace pvj

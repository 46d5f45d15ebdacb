#pragma once

#include "control/binding.hpp"
#include "formats/yaml/reader.hpp"
#include "show/description.hpp"

namespace pvj {

struct SetFile {
    ShowDescription show;
    std::vector<Path> mappingFiles;
    std::vector<Mapping> mappings;  ///< One for each of `mappingFiles`.
    std::vector<Binding> bindings;
};

std::vector<std::string> setKeys();
/// The sections whose keys are the last parts of global addresses.
std::vector<std::string> globalSections();

/// Reads the keys of `map` that are rows of `table` into settings under `prefix`; `keys` are the others that it may
/// have.
bool readSettings(Reader& reader, const yaml::Node* map, std::string_view what, std::span<const Spec> table,
                  const std::string& prefix, std::vector<std::string> keys, ShowDescription& show);

/// The result is usable only if no error was added.
SetFile readSet(Reader& reader, const yaml::Node& root, bool withStoredScenes = true);
/// A set file, or a folder of pictures, which plays as the starter set.
SetFile loadSet(const Path& fileOrFolder, Diagnostics& diagnostics);

/// The first two steps of `loadSet`.
Reader readerForSet(const Path& fileOrFolder, Diagnostics& diagnostics);
std::optional<yaml::Node> loadFileOrFolder(Reader& reader);

/// A commented set that shows the pictures in `folder`.
std::string starterSetText(const std::string& folder);

}  // namespace pvj

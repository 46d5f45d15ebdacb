#pragma once

#include <functional>

#include "control/binding.hpp"
#include "formats/set/media_files.hpp"
#include "formats/yaml/reader.hpp"
#include "show/description.hpp"

namespace pvj {

struct SetFile {
    ShowDescription show;                         ///< With the stored scenes in their places.
    std::vector<SceneDescription> writtenScenes;  ///< Those of the set file alone.
    bool storedScenesAreDamaged = false;
    std::vector<Path> lookFiles;
    std::vector<Path> mappingFiles;
    std::vector<Mapping> mappings;  ///< One for each of `mappingFiles`.
    std::vector<Binding> bindings;
    bool isSavedByProgram = false;  ///< And not edited by hand since, so Save may write over it.
    bool operator==(const SetFile&) const = default;
};

/// How a set is read.
struct SetOptions {
    enum class StoredScenes {
        WarnIfDamaged,  ///< The set opens without them.
        FailIfDamaged,  ///< For `check`.
        Inline,         ///< There is no side file: the set's own scenes may be stale, as in saved state of version 1.
    };
    StoredScenes storedScenes = StoredScenes::WarnIfDamaged;
    /// Looks at the disks that the pictures are on.
    std::function<FoundMedia(const Path& item, Subfolders subfolders)> lookUp = findMedia;
};

std::vector<std::string> setKeys();

/// The result is usable only if no error was added.
SetFile readSet(Reader& reader, const yaml::Node& root, const SetOptions& options = {});
/// A set file, or a folder of pictures, which plays with all the shipped looks.
SetFile loadSet(const Path& fileOrFolder, Diagnostics& diagnostics, const SetOptions& options = {});

/// The first two steps of `loadSet`.
Reader readerForSet(const Path& fileOrFolder, Diagnostics& diagnostics);
std::optional<yaml::Node> loadFileOrFolder(Reader& reader);

/// A commented set that shows the pictures in `folder`.
std::string folderSetText(const std::string& folder, Subfolders subfolders = Subfolders::No);

}  // namespace pvj

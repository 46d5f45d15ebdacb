#pragma once

#include <functional>

#include "control/binding.hpp"
#include "formats/set/media_files.hpp"
#include "formats/yaml/reader.hpp"
#include "show/set/composition.hpp"

namespace pvj {

struct SetFile {
    SetWithValues show{};  ///< With the stored scenes in their places, and the parts that those need.
    /// As the set file alone has it. Unset if there are no stored scenes.
    std::optional<SetWithValues> withoutStoredScenes{};
    bool storedScenesAreDamaged = false;
    std::vector<Path> lookFiles{};
    std::vector<Path> mappingFiles{};
    std::vector<Mapping> mappings{};  ///< One for each of `mappingFiles`.
    std::vector<Binding> bindings{};
    bool isSavedByProgram = false;  ///< And not edited by hand since, so Save need not ask.
    Path draftOf{};                 ///< For a draft, the set in which the work was done.
    Path placeToSave{};             ///< The file that Save writes. Empty for a shipped set.

    const SetWithValues& written() const { return withoutStoredScenes ? *withoutStoredScenes : show; }
    bool operator==(const SetFile&) const = default;
};

/// How a set is read.
struct SetOptions {
    enum class StoredScenes {
        WarnIfDamaged,  ///< The set opens without them.
        FailIfDamaged,  ///< For `check`.
        Inline,         ///< There is no side file: the set's own scenes may be stale.
    };
    StoredScenes storedScenes = StoredScenes::WarnIfDamaged;
    bool isLook = false;  ///< The file is read as a look for another set, so it needs no rack.
    /// Reads the disks that the pictures are on.
    std::function<FoundMedia(const Path& item, Subfolders subfolders)> lookUp = findMedia;

    /// For `lookUp`, where the files do not matter.
    static FoundMedia lookUpNothing(const Path& /*item*/, Subfolders /*subfolders*/) { return {.isKnown = false}; }
};

std::vector<std::string> setKeys();

/// The result is usable only if no error was added.
SetFile readSet(Reader& reader, const yaml::Node& root, const SetOptions& options = {});
/// A set file, or a folder of pictures, which plays with all the shipped looks.
SetFile loadSet(const Path& fileOrFolder, Diagnostics& diagnostics, const SetOptions& options = {});

/// The file that Save writes for the show of a folder.
inline constexpr std::string_view kSetOfFolder = "portalvj.yaml";
/// For a folder whose show has been saved in it, that set. Otherwise the path as it is. It waits for the disk.
Path savedSetOrFolder(const Path& fileOrFolder);

/// The first two steps of `loadSet`.
Reader readerForSet(const Path& fileOrFolder, Diagnostics& diagnostics);
std::optional<yaml::Node> loadFileOrFolder(Reader& reader);

}  // namespace pvj

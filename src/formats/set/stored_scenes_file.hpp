#pragma once

#include <map>
#include "formats/set/set_file.hpp"

namespace pvj {

/// The file in which scenes that are stored live stand until their set is saved.
struct StoredScenesFile {
    std::vector<SceneDescription> scenes{};
    /// Those that stand after the scenes of the set's looks, each with the last of those looks. The others go before.
    /// The look is empty for a scene from before files named it.
    std::map<std::string, std::string> afterLooks{};
    /// The parts that the scenes show and the set's file lacks, since it has not been saved with them.
    std::optional<SetWithValues> needs{};

    /// The stored ones among the scenes of `current`. `saved` is the set as its file has it.
    static StoredScenesFile of(const SetWithValues& current, const Set& saved);
};

/// Beside the set, or for a folder or a shipped set, in the user's settings.
Path storedScenesFile(const Path& set);
/// It has no scenes if there is no file. Nothing if the file is damaged.
std::optional<StoredScenesFile> loadStoredScenes(const Path& file, Diagnostics& diagnostics,
                                                 const SetOptions& options = {});
std::string storedScenesText(const StoredScenesFile& stored);

/// Gives the set the scenes, and what they need. `firstAfterLooks` is the set's first scene that came with a look, or
/// that follows those.
void addStoredScenes(SetWithValues& set, const StoredScenesFile& stored, const std::string& firstAfterLooks = "");

}  // namespace pvj

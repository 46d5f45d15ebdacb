#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pvj {

using Path = std::filesystem::path;

/// Throws Failure with the cause, but not the file's name, when it cannot be read or is larger than `maxBytes`.
std::string readFile(const Path& file, std::size_t maxBytes);
/// Its first bytes, or all of them if it has fewer. Throws as `readFile` does.
std::string readFileStart(const Path& file, std::size_t maxBytes);
/// Fills a file that is there with another's bytes, and waits until they are on the disk. Throws Failure with the
/// cause.
void copyContent(const Path& from, const Path& to);
/// Whatever happens meanwhile, the file is the old one or the new one, whole. A link stays a link, and the file keeps
/// its permissions. Throws Failure.
void writeFileWhole(const Path& file, std::string_view bytes);

/// The same, for a file that only its owner may read.
void writePrivateFile(const Path& file, std::string_view bytes);
/// The same, making its folder if need be.
void saveInFolder(const Path& file, std::string_view bytes);

/// Renames a file to a free name beside it, so that nothing overwrites it, and returns that. Throws Failure.
Path setAside(const Path& file, std::string_view ending = ".damaged");

/// While it lives, no other FolderLock on that folder does, in any process. Making one waits for that. Where the file
/// system has no locks it does nothing.
class FolderLock {
public:
    explicit FolderLock(const Path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int descriptor_ = -1;
};

/// False also when that cannot be told.
bool isThere(const Path& path);
bool isFolder(const Path& path);
/// Under whichever names.
bool isSameFile(const Path& a, const Path& b);
/// Whether it is there, and its permissions let nobody write it.
bool isReadOnly(const Path& file);

/// Differs after a file is saved, or a file comes or goes in a folder. 0 for what is not there.
using Revision = std::uint64_t;
struct FileStatus {
    Revision revision = 0;
    std::uint64_t disk = 0;  ///< The same for all paths on one file system. 0 for what is not there.
};
FileStatus statusOf(const Path& path);

/// A file name that stands for a path: its last part, and a digest of the whole.
std::string fileKey(const Path& path);
/// Without the ending, in order.
std::vector<std::string> yamlNamesIn(const Path& folder);

/// The folder that holds the shipped `sets`, `mappings` and `shaders`.
Path dataFolder();
/// Under XDG_CONFIG_HOME: what the performer taught the program.
Path configFolder();
/// Under XDG_DATA_HOME: what the performer has collected.
Path userDataFolder();
/// Under XDG_STATE_HOME.
Path stateFolder();
Path homeFolder();
/// In the home folder: new sets, takes, screenshots and exported clips.
Path ownFolder();

/// A path as a person types it, where "~" is the home folder.
Path typedPath(std::string_view typed);
/// A typed name as the name of a file: with no slash, not hidden, and not empty.
std::string fileNameFor(std::string_view typed);
/// `wanted`, or if that is there "name 2.ending", and so on.
Path freePath(const Path& wanted);

}  // namespace pvj

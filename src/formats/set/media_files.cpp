#include "formats/set/media_files.hpp"

#include <fnmatch.h>

#include "base/text.hpp"
#include "picture/source_spec.hpp"

namespace pvj {
namespace {

bool isGlob(const std::string& part) {
    return part.find_first_of("*?[") != std::string::npos;
}

/// The entries of `folder` that one part of a path names.
void appendMatches(const Path& folder, const std::string& part, std::vector<Path>& matches) {
    if (isThere(folder / part)) {
        matches.push_back(folder / part);
        return;
    }
    const std::string wanted = foldCase(part);
    for (const std::string& entry : entriesOf(folder)) {
        const std::string name = foldCase(Path(entry).filename().string());
        const bool globbed =
            isGlob(part) && fnmatch(wanted.c_str(), name.c_str(), 0) == 0 && (isMediaFile(entry) || isFolder(entry));
        if (name == wanted || globbed) matches.emplace_back(entry);
    }
}

/// Walks down from the root a part at a time, keeping every path that matches so far.
std::vector<Path> expand(const Path& item) {
    if (isThere(item)) return {item};
    std::string slashed = item.string();
    std::ranges::replace(slashed, '\\', '/');
    std::vector<Path> found{"/"};
    for (const std::string& part : split(slashed, '/')) {
        if (part.empty()) continue;
        std::vector<Path> deeper;
        for (const Path& folder : found) {
            if (deeper.size() <= kMaxPlaylistFiles) appendMatches(folder, part, deeper);
        }
        found = std::move(deeper);
    }
    return found;
}

}  // namespace

std::vector<std::string> findMedia(const Path& item) {
    // A camera may be plugged in later.
    if (!SourceSpec::fromPath(item).traits().isFile && !isGlob(item)) return {item};
    std::vector<std::string> files;
    // "photos/*" means the pictures there, not also those of every folder there.
    const bool opensFolders = isThere(item) || !isGlob(item.filename().string());
    for (const Path& match : expand(item)) {
        if (!isFolder(match)) {
            files.push_back(match);
        } else if (opensFolders && files.size() <= kMaxPlaylistFiles) {
            for (std::string& entry : entriesOf(match)) {
                if (isMediaFile(entry) && !isFolder(entry)) files.push_back(std::move(entry));
            }
        }
    }
    return files;
}

FoundMedia lookUpMedia(const Path& item) {
    return {.files = findMedia(item), .isFolder = isFolder(item)};
}

}  // namespace pvj

#include "panel/files/recent_list.hpp"

#include <algorithm>
#include "base/fault_guard.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMostRecent = 12;

std::vector<Path> readRecent(const Path& file) {
    constexpr std::size_t kLargestFile = 64U << 10U;
    std::vector<Path> paths;
    for (const std::string& line : split(isThere(file) ? readFileStart(file, kLargestFile) : "", '\n')) {
        if (line.starts_with('/') && paths.size() < kMostRecent) paths.emplace_back(line);
    }
    return paths;
}

}  // namespace

RecentList::RecentList(const std::string& fileName, Log& log) : file_(stateFolder() / fileName), worker_(log) {
    worker_.post("", [this] { paths_.set(readRecent(file_)); });
}

// The file is read again, since another show may have added to it. A list that cannot be written is no loss of work.
void RecentList::note(const Path& path) {
    if (!path.is_absolute() || path.string().find('\n') != std::string::npos) return;
    worker_.post("", [this, path] {
        std::vector<Path> paths = readRecent(file_);
        std::erase(paths, path);
        paths.insert(paths.begin(), path);
        paths.resize(std::min(paths.size(), kMostRecent));
        paths_.set(paths);
        Log unheard(Log::Output::None);
        attempt(unheard, "", [&] { saveInFolder(file_, join({paths.begin(), paths.end()}, "\n") + "\n"); });
    });
}

}  // namespace pvj

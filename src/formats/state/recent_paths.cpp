#include "formats/state/recent_paths.hpp"

#include <algorithm>
#include "base/fault_guard.hpp"
#include "base/log.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMostRecent = 12;

}  // namespace

std::vector<Path> readRecentPaths(const std::string& list) {
    constexpr std::size_t kLargestFile = 64U << 10U;
    const Path file = stateFolder() / list;
    std::vector<Path> paths;
    for (const std::string& line : split(isThere(file) ? readFileStart(file, kLargestFile) : "", '\n')) {
        if (line.starts_with('/') && paths.size() < kMostRecent) paths.emplace_back(line);
    }
    return paths;
}

// The file is read again, since another show may have added to it.
std::vector<Path> noteRecentPath(const std::string& list, const Path& path) {
    std::vector<Path> paths = readRecentPaths(list);
    if (!path.is_absolute() || path.string().find('\n') != std::string::npos) return paths;
    std::erase(paths, path);
    paths.insert(paths.begin(), path);
    paths.resize(std::min(paths.size(), kMostRecent));
    Log unheard(Log::Output::None);
    attempt(unheard, "", [&] { saveInFolder(stateFolder() / list, join({paths.begin(), paths.end()}, "\n") + "\n"); });
    return paths;
}

}  // namespace pvj

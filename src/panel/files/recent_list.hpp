#pragma once

#include <vector>
#include "base/files.hpp"
#include "base/threads/latest.hpp"
#include "base/threads/worker_pool.hpp"

namespace pvj {

/// The paths that were used last, newest first. They are kept in the state folder, which a worker reads and writes.
class RecentList {
public:
    RecentList(const std::string& fileName, Log& log);

    std::vector<Path> paths() const { return paths_.get(); }
    void note(const Path& path);

private:
    Path file_;
    Latest<std::vector<Path>> paths_;
    WorkerPool worker_;
};

}  // namespace pvj

#pragma once

#include <vector>
#include "base/files.hpp"
#include "base/threads/latest.hpp"
#include "base/threads/worker_pool.hpp"

namespace pvj {

/// One list of recent paths for the panel. A worker reads and writes it.
class RecentList {
public:
    RecentList(std::string list, Log& log);

    std::vector<Path> paths() const { return paths_.get(); }
    void note(const Path& path);

private:
    std::string list_;
    Latest<std::vector<Path>> paths_;
    WorkerPool worker_;
};

}  // namespace pvj

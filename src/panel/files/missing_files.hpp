#pragma once

#include <string>
#include <vector>
#include "base/shared.hpp"
#include "base/threads/latest.hpp"
#include "base/threads/worker_pool.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// Which of the files and folders that a set names are not there. A worker checks every few seconds.
class MissingFiles {
public:
    explicit MissingFiles(Log& log) : checker_(log) {}

    /// Once a panel frame.
    void follow(const Shared<Set>& set);

    /// In order.
    const std::vector<std::string>& all() const { return *paths_; }
    bool has(const std::string& path) const { return std::ranges::binary_search(*paths_, path); }
    /// Whether any of its items is missing.
    bool affects(const PlaylistDescription& playlist) const;
    /// Whether it is missing itself, or lies in a folder that is.
    bool affects(const SourceSpec& source) const;

private:
    Shared<Set> checked_;
    double checkedAt_ = 0;
    Shared<std::vector<std::string>> paths_;
    Latest<Shared<std::vector<std::string>>> found_;
    WorkerPool checker_;
};

}  // namespace pvj

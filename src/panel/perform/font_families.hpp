#pragma once

#include "base/shared.hpp"
#include "base/threads/latest.hpp"
#include "base/threads/worker_pool.hpp"

namespace pvj {

/// The names of the installed fonts. Finding them reads the disk, so a worker does that. Main thread only.
class FontFamilies {
public:
    explicit FontFamilies(Log& log) : reader_(log) {}

    /// In alphabetical order. The first call starts the search, and the list is empty until that is done.
    Shared<std::vector<std::string>> names();

private:
    bool hasAsked_ = false;
    Latest<Shared<std::vector<std::string>>> names_;
    WorkerPool reader_;
};

}  // namespace pvj

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/files.hpp"

namespace pvj {

/// What a quick pass over a take finds: its length, its marks, and where a replay can start. A place is the offset of
/// a line in the file. Damage is left to the TakeReader to report.
struct TakeIndex {
    /// A state, with all that came before it and still counts.
    struct Start {
        double seconds = 0;
        std::int64_t place = 0, linesBefore = 0;
        std::vector<std::int64_t> sets{};
        std::size_t shaderCount = 0;  ///< From the front of `shaders`.
        std::optional<std::int64_t> missingPictures{};
    };

    /// It waits for the disk. Throws Failure if the file is no take.
    static TakeIndex of(const Path& file);

    double seconds = 0;
    std::vector<double> marks;  ///< In seconds.
    std::vector<Start> starts;  ///< None in a take of version 1 or 2.
    std::vector<std::int64_t> shaders;
};

}  // namespace pvj

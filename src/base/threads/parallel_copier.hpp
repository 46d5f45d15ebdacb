#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace pvj {

/// Copies large blocks of memory on several cores, since one core gets only a part of the memory's speed. One thread at
/// a time calls it.
///
/// The blocks are cut into pieces, and the caller takes pieces just as the helper threads do. So the caller never waits
/// for a helper to wake, but only for a piece that a helper has begun.
class ParallelCopier {
public:
    struct Block {
        std::span<const std::uint8_t> from;
        std::uint8_t* to = nullptr;
    };

    /// As many helpers as are of use, while half of the machine's cores stay free.
    static std::size_t usefulHelpers();

    /// The helpers start with the first large copy.
    explicit ParallelCopier(std::size_t helpers) : helperCount_(helpers) {}
    ~ParallelCopier();
    ParallelCopier(const ParallelCopier&) = delete;
    ParallelCopier& operator=(const ParallelCopier&) = delete;

    /// Returns when all is copied. The blocks must not overlap.
    void copy(std::span<const Block> blocks);

private:
    /// Until no piece is left. It lets go of the lock while it copies.
    void copyPieces(std::unique_lock<std::mutex>& lock);
    /// On a helper thread.
    void help();

    const std::size_t helperCount_;
    std::mutex mutex_;
    std::condition_variable hasWork_, isDone_;
    std::vector<Block> pieces_;  ///< That nobody has begun.
    int piecesUnderWay_ = 0;
    bool isClosing_ = false;
    std::vector<std::thread> helpers_;
};

}  // namespace pvj

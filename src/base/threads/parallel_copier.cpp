#include "base/threads/parallel_copier.hpp"

#include <algorithm>

#include "base/system/system.hpp"

namespace pvj {

std::size_t ParallelCopier::usefulHelpers() {
    constexpr unsigned kMostCores = 4;
    return std::clamp(std::thread::hardware_concurrency() / 2, 1U, kMostCores) - 1;
}

ParallelCopier::~ParallelCopier() {
    {
        const std::scoped_lock lock(mutex_);
        isClosing_ = true;
    }
    hasWork_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
}

void ParallelCopier::copy(std::span<const Block> blocks) {
    constexpr std::size_t kPieceBytes = std::size_t{512} << 10U;
    // Less than this is copied before a helper is awake.
    constexpr std::size_t kLeastSharedBytes = 4 * kPieceBytes;
    std::size_t bytes = 0;
    for (const Block& block : blocks) bytes += block.from.size();
    if (helperCount_ == 0 || bytes < kLeastSharedBytes) {
        for (const Block& block : blocks) std::ranges::copy(block.from, block.to);
        return;
    }

    while (helpers_.size() < helperCount_) helpers_.emplace_back([this] { help(); });
    std::unique_lock lock(mutex_);
    for (const Block& block : blocks) {
        for (std::size_t start = 0; start < block.from.size(); start += kPieceBytes) {
            const std::size_t length = std::min(kPieceBytes, block.from.size() - start);
            pieces_.push_back({.from = block.from.subspan(start, length), .to = block.to + start});
        }
    }
    hasWork_.notify_all();
    copyPieces(lock);
    isDone_.wait(lock, [this] { return piecesUnderWay_ == 0; });
}

void ParallelCopier::copyPieces(std::unique_lock<std::mutex>& lock) {
    while (!pieces_.empty()) {
        const Block piece = pieces_.back();
        pieces_.pop_back();
        ++piecesUnderWay_;
        lock.unlock();
        std::ranges::copy(piece.from, piece.to);
        lock.lock();
        --piecesUnderWay_;
    }
}

void ParallelCopier::help() {
    setThreadName("portalvj-copy");
    std::unique_lock lock(mutex_);
    for (;;) {
        hasWork_.wait(lock, [this] { return isClosing_ || !pieces_.empty(); });
        if (isClosing_) return;
        copyPieces(lock);
        isDone_.notify_one();
    }
}

}  // namespace pvj

#include "show/layers/playlist.hpp"

#include <bit>
#include <cassert>

#include "base/math.hpp"

namespace pvj {
namespace {

/// A Feistel network is a permutation that needs no table. It is repeated until the result falls inside `count`.
std::uint64_t permute(std::uint64_t index, std::uint64_t count, std::uint64_t key) {
    constexpr std::uint64_t kRounds = 6;
    const auto halfBits = static_cast<unsigned>(std::bit_width(count) + 1) / 2;
    const std::uint64_t mask = (1ULL << halfBits) - 1;
    do {
        for (std::uint64_t round = 0; round < kRounds; ++round) {
            const std::uint64_t low = index & mask;
            const std::uint64_t high = index >> halfBits;
            const std::uint64_t mixed = (high ^ randomAt(key, low * kRounds + round)) & mask;
            index = (low << halfBits) | mixed;
        }
    } while (index >= count);
    return index;
}

}  // namespace

// Each round of a shuffle is its own permutation, keyed by the seed, the playlist's name and the round's number. If a
// round would start with the file that ended the one before, its first two places are swapped. That leaves its last
// place alone, so no round depends on more than one other.
std::size_t sourceIndexAt(const PlaylistDescription& playlist, std::uint64_t seed, std::int64_t position) {
    const std::uint64_t count = playlist.sources->size();
    assert(count > 0);
    auto place = static_cast<std::uint64_t>(wrapIndex(position, static_cast<std::int64_t>(count)));
    if (playlist.order != PlayOrder::Shuffle) return place;

    for (const char letter : playlist.name) seed = randomAt(seed, static_cast<unsigned char>(letter));
    if (count <= 2) return (place + seed % 2) % count;
    const auto round =
        static_cast<std::uint64_t>((position - static_cast<std::int64_t>(place)) / static_cast<std::int64_t>(count));
    const std::uint64_t key = randomAt(seed, round);
    const bool wouldRepeat = permute(0, count, key) == permute(count - 1, count, randomAt(seed, round - 1));
    if (wouldRepeat && place < 2) place = 1 - place;
    return permute(place, count, key);
}

}  // namespace pvj

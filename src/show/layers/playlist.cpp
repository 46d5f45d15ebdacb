#include "show/layers/playlist.hpp"

#include <bit>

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
            index = low << halfBits | ((index >> halfBits ^ randomAt(key, low * kRounds + round)) & mask);
        }
    } while (index >= count);
    return index;
}

}  // namespace

std::size_t fileIndexAt(const PlaylistDescription& playlist, std::uint64_t seed, std::int64_t position) {
    const std::uint64_t count = playlist.files.size();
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

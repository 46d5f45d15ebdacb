#include "show/layers/playlist.hpp"

#include <bit>
#include <cassert>

#include "base/math.hpp"
#include "base/text.hpp"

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

/// Whether the source's path ends in the last `count` parts of `name`, which is printable.
bool endsAlike(const SourceSpec& source, std::string_view name, std::size_t count) {
    const std::string_view end = lastParts(source.name, count);
    const std::string_view wanted = lastParts(name, count);
    return end == wanted || (wanted.find('\\') != std::string_view::npos && printable(end) == wanted);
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

std::string pictureName(const PlaylistDescription& playlist, std::uint64_t seed, std::int64_t position) {
    const SourceSpec& source = sourceAt(playlist, seed, position);
    if (source.isText()) return printable(source.name);
    std::size_t count = 2;
    const auto isMistakenForIt = [&](const SourceSpec& other) {
        return other.name != source.name && lastParts(other.name, count) == lastParts(source.name, count);
    };
    while (std::ranges::any_of(*playlist.sources, isMistakenForIt)) ++count;
    return printable(lastParts(source.name, count));
}

std::optional<std::int64_t> positionOfPicture(const std::string& name, const PlaylistDescription& playlist,
                                              std::uint64_t seed, std::int64_t from) {
    const std::int64_t length = std::ssize(*playlist.sources);
    for (std::size_t count = partsOf(name); count > 0; --count) {
        for (std::int64_t ahead = 0; ahead < length; ++ahead) {
            const std::int64_t position = from - wrapIndex(from, length) + wrapIndex(from + ahead, length);
            if (endsAlike(sourceAt(playlist, seed, position), name, count)) return position;
        }
    }
    return std::nullopt;
}

std::optional<std::int64_t> positionOfSource(const SourceSpec& source, const PlaylistDescription& playlist,
                                             std::uint64_t seed, std::int64_t position) {
    const std::int64_t count = std::ssize(*playlist.sources);
    for (std::int64_t ahead = 0; ahead < count; ++ahead) {
        const std::int64_t candidate = position - wrapIndex(position, count) + wrapIndex(position + ahead, count);
        if (sourceAt(playlist, seed, candidate) == source) return candidate;
    }
    return std::nullopt;
}

std::string_view lastParts(std::string_view path, std::size_t count) {
    for (std::size_t start = path.size(); start > 0; --start) {
        if (path[start - 1] == '/' && --count == 0) return path.substr(start);
    }
    return path;
}

std::size_t partsOf(std::string_view path) {
    return static_cast<std::size_t>(std::ranges::count(path, '/')) + 1;
}

}  // namespace pvj

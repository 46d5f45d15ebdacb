#include "show/layers/playlist.hpp"

#include <bit>
#include <cassert>

#include "base/math.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

/// Of the Feistel network.
constexpr std::uint64_t kRounds = 6;

/// A Feistel network is a permutation that needs no table. It is repeated until the result falls inside `count`.
std::uint64_t permute(std::uint64_t index, std::uint64_t count, std::uint64_t key) {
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

/// The place that `permute` takes to `index`.
std::uint64_t unpermute(std::uint64_t index, std::uint64_t count, std::uint64_t key) {
    const auto halfBits = static_cast<unsigned>(std::bit_width(count) + 1) / 2;
    const std::uint64_t mask = (1ULL << halfBits) - 1;
    do {
        for (std::uint64_t round = kRounds; round-- > 0;) {
            const std::uint64_t low = index >> halfBits;
            const std::uint64_t high = (index ^ randomAt(key, low * kRounds + round)) & mask;
            index = (high << halfBits) | low;
        }
    } while (index >= count);
    return index;
}

std::uint64_t seedOfPlaylist(const PlaylistDescription& playlist, std::uint64_t seed) {
    for (const char letter : playlist.name) seed = randomAt(seed, static_cast<unsigned char>(letter));
    return seed;
}

/// The position in the round of `from` at which the playlist has the source of that index.
std::int64_t positionOfIndex(const PlaylistDescription& playlist, std::uint64_t seed, std::size_t index,
                             std::int64_t from) {
    const std::int64_t count = std::ssize(*playlist.sources);
    const std::int64_t start = from - wrapIndex(from, count);
    if (playlist.order != PlayOrder::Shuffle) return start + static_cast<std::int64_t>(index);
    // The first two places of a round may have been swapped.
    for (std::int64_t place = 0; place < std::min<std::int64_t>(count, 2); ++place) {
        if (sourceIndexAt(playlist, seed, start + place) == index) return start + place;
    }
    const std::uint64_t key = randomAt(seedOfPlaylist(playlist, seed), static_cast<std::uint64_t>(start / count));
    return start + static_cast<std::int64_t>(unpermute(index, static_cast<std::uint64_t>(count), key));
}

/// The first position from `from` on whose source fits, going round within the round of `from`.
template <typename Fits>
std::optional<std::int64_t> nextPositionThat(const Fits& fits, const PlaylistDescription& playlist, std::uint64_t seed,
                                             std::int64_t from) {
    const std::int64_t count = std::ssize(*playlist.sources);
    if (count > 0 && fits(sourceAt(playlist, seed, from))) return from;
    std::optional<std::int64_t> nearest;
    for (std::size_t index = 0; index < playlist.sources->size(); ++index) {
        if (!fits((*playlist.sources)[index])) continue;
        const std::int64_t position = positionOfIndex(playlist, seed, index, from);
        if (!nearest || wrapIndex(position - from, count) < wrapIndex(*nearest - from, count)) nearest = position;
    }
    return nearest;
}

/// Whether the source's path ends in the last `count` parts of `name`, which is printable.
bool endsAlike(const SourceSpec& source, std::string_view name, std::size_t count) {
    const std::string_view end = lastParts(source.name, count);
    const std::string_view wanted = lastParts(name, count);
    // A name is kept as `printable` gives it, with escapes for control characters and a sign for bytes that are not
    // UTF-8.
    const bool mayBeRespelt =
        wanted.find('\\') != std::string_view::npos || wanted.find("\ufffd") != std::string_view::npos;
    return end == wanted || (mayBeRespelt && printable(end) == wanted);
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

    seed = seedOfPlaylist(playlist, seed);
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
    for (std::size_t count = partsOf(name); count > 0; --count) {
        const auto fits = [&name, count](const SourceSpec& source) { return endsAlike(source, name, count); };
        if (const std::optional<std::int64_t> position = nextPositionThat(fits, playlist, seed, from)) return position;
    }
    return std::nullopt;
}

std::optional<std::int64_t> positionOfSource(const SourceSpec& source, const PlaylistDescription& playlist,
                                             std::uint64_t seed, std::int64_t position) {
    return nextPositionThat([&source](const SourceSpec& other) { return other == source; }, playlist, seed, position);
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

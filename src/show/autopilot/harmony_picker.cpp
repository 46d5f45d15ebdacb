#include "show/autopilot/harmony_picker.hpp"

#include "base/oklab.hpp"
#include "show/palette/palette_making.hpp"

namespace pvj {
namespace {

/// How far a harmony is from the nearest of the recent ones: the mean step in hue of its vivid colours, in degrees.
/// Less than 0 for no harmony.
double noveltyOf(const std::vector<Color>& harmony, const std::deque<std::vector<Color>>& recent) {
    if (harmony.empty()) return -1;
    double least = 180;
    for (const std::vector<Color>& other : recent) {
        if (other.size() != harmony.size()) continue;
        // The first and the last are nearly black and white.
        double mean = 0;
        for (std::size_t index = 1; index + 1 < harmony.size(); ++index)
            mean += std::abs(hueStep(toOklab(other[index]).hue(), toOklab(harmony[index]).hue())) /
                    static_cast<double>(harmony.size() - 2);
        least = std::min(least, mean);
    }
    return least;
}

}  // namespace

// Pictures are drawn by lot until one gives a harmony that is clearly another than the recent ones. If none does, the
// one that differs most will do.
bool HarmonyPicker::findNext(const std::vector<SourceSpec>& sources, std::uint64_t seed, PictureLoader& loader) {
    constexpr int kMostTries = 8;
    constexpr double kClearlyOther = 35;
    while (state_.tries < kMostTries && noveltyOf(state_.next, state_.recent) < kClearlyOther) {
        const std::uint64_t lot = randomAt(seed + 2, state_.draws);
        const SourceSpec& source = sources[lot % sources.size()];
        if (source.kind == SourceKind::File) {
            const PictureStatus status = loader.request(source, PictureLoader::Need::Colors);
            if (status.state == PictureStatus::State::Loading) return false;
            std::vector<Color> harmony = harmonyOf(status.colors, lot / sources.size());
            if (noveltyOf(harmony, state_.recent) > noveltyOf(state_.next, state_.recent))
                state_.next = std::move(harmony);
        }
        ++state_.draws;
        ++state_.tries;
    }
    return true;
}

std::optional<std::vector<Color>> HarmonyPicker::pick(const Pilot::Frame& frame, bool changesScene,
                                                      PictureLoader& loader) {
    // The pictures are asked for this long ahead, so that the harmony is there for the change of scene.
    constexpr double kBeatsAhead = 16;
    constexpr std::size_t kRemembered = 4;
    const double holdBeats = frame.controls.number("/autopilot/harmony") * frame.music.beatsPerBar;
    if (holdBeats <= 0 || frame.controls.number("/autopilot/on") == 0) return std::nullopt;
    const PlaylistDescription* playlist = playlistOfAct(*frame.deck.set(), frame.deck.act());
    if (playlist == nullptr || playlist->sources->empty()) return std::nullopt;

    if (state_.act != frame.deck.act())
        state_ = {.act = frame.deck.act(), .draws = state_.draws, .recent = state_.recent};
    if (state_.heldBeats) *state_.heldBeats += frame.music.stride;
    if (state_.heldBeats.value_or(holdBeats) < holdBeats - kBeatsAhead) return std::nullopt;
    if (!findNext(*playlist->sources, frame.seed(), loader)) return std::nullopt;
    // A change of scene may come a frame before the bars are full.
    if (state_.heldBeats && (!changesScene || *state_.heldBeats < holdBeats - 1)) return std::nullopt;

    state_.recent.push_back(std::exchange(state_.next, {}));
    while (state_.recent.size() > kRemembered) state_.recent.pop_front();
    state_.heldBeats = 0;
    state_.tries = 0;
    return state_.recent.back();
}

}  // namespace pvj

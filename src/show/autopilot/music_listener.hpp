#pragma once

#include <deque>

#include "base/time.hpp"
#include "input/audio_levels.hpp"

namespace pvj {

/// /autopilot/hears and saved state have these by number.
enum class MusicPassage { NoInput, Silence, Calm, Beat, Drop };

/// Tells the passages of a track apart by its loudness. It knows no clock, so a take gives the same passages again.
///
/// Dance music marks its passages with the low end. A passage is calm when nothing low has come near the usual peak for
/// more than a bar, or when all of it is much quieter than usual. A drop is a low hit, much stronger than any in the
/// seconds before, that ends a calm passage or a silence. All levels are measured against their own peaks, so the
/// input's gain does not matter.
class MusicListener {
public:
    struct State {
        MusicPassage passage = MusicPassage::NoInput;
        double seconds = 0;        ///< In this passage. A calm one and a silence count as one.
        double silentSeconds = 0;  ///< Since the last sound.
        double sinceLow = 0;       ///< Seconds since the last low hit.
        double lowPeak = 0;
        double level = 0;  ///< The whole, smoothed.
        double levelPeak = 0;
        std::deque<double> recentLows{};  ///< The loudest in each slice of the last seconds, oldest first.
        double sliceSeconds = 0;          ///< Of the newest slice.

        /// Whether the music is near its recent peak, as in a chorus.
        bool isFull() const { return level > 0.6 * levelPeak; }
        bool operator==(const State&) const = default;
    };

    MusicListener() = default;
    explicit MusicListener(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    /// Once a frame. Returns whether a drop has just hit.
    bool hear(const std::optional<Loudness>& loudness, double seconds, const MusicalTime& music);
    MusicPassage passage() const { return state_.passage; }

private:
    void rememberLow(double low, double seconds);
    /// In that many of the newest slices, without the last moment.
    double loudestLowBefore(std::size_t slices) const;
    void followPeaks(const Loudness& loudness, double seconds);
    void enter(MusicPassage passage);
    bool isQuietPassage() const;

    State state_;
};

}  // namespace pvj

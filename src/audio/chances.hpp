#pragma once

#include <array>
#include <cmath>

namespace pvj {

/// The model knows no other bar.
inline constexpr int kBarBeats = 4;

/// What the music model thinks of the end of one step. Each array adds up to 1.
struct Chances {
    static constexpr std::size_t kPhases = 32;
    static constexpr std::size_t kPhraseBeats = 32;
    static constexpr std::size_t kTempos = 64;
    static constexpr double kSlowestBpm = 72;
    static constexpr double kFastestBpm = 204;

    std::array<float, kPhases> phase{};       ///< Of being so many 32nds into a beat.
    std::array<float, kPhraseBeats> count{};  ///< Of being in that beat of a phrase of eight bars.
    std::array<float, kTempos> tempo{};       ///< By equal ratios from the slowest to the fastest.
    float music = 0;                          ///< That it is no silence, speech or noise.
    float kick = 0;                           ///< That a kick has just hit. It serves the training alone.
    float calm = 0;                           ///< That the kick stays away for four bars or more.
    float build = 0;                          ///< That a riser or a roll is under way.
    float tension = 0;                        ///< The expected share of such a build that has gone by.
    float drop = 0;                           ///< That the kick has come back within the last beat.

    /// `place` is an index into `tempo`, or lies between two.
    static double bpmAt(double place) {
        return kSlowestBpm * std::pow(kFastestBpm / kSlowestBpm, place / (kTempos - 1));
    }
    static double placeOf(double bpm) {
        return std::log(bpm / kSlowestBpm) / std::log(kFastestBpm / kSlowestBpm) * (kTempos - 1);
    }
};

}  // namespace pvj

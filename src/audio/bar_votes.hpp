#pragma once

#include "audio/chances.hpp"

namespace pvj {

/// Decides where bars and phrases start on one grid of beats.
///
/// In each step the model's count votes for what must be added to the grid's own count to agree with it. Old votes
/// fade. The bar is chosen first, and then the phrase among the shifts that keep that bar. A choice is given up only
/// for one that is clearly better.
class BarVotes {
public:
    /// `beat` is the grid's own count. `weight` is from 0 to 1.
    void vote(const Chances& chances, double beat, double weight);
    /// A drop starts a phrase, unless it falls a beat off a bar line that is sure.
    void markDrop(double beat);

    /// Beats to add to the grid's own count, from 0 to 31.
    int shift() const { return shift_; }
    /// The share of the votes for this bar, stretched so that chance is 0.
    double sureness() const;
    /// How far the model agreed with this bar in the last vote, from 0 to 1.
    double agreement() const { return agreement_; }

private:
    double votesForBar(int shift) const;
    double allVotes() const;
    void choose();

    std::array<double, Chances::kPhraseBeats> votes_{};  ///< In seconds, by shift.
    int shift_ = 0;
    double agreement_ = 0;
};

}  // namespace pvj

#pragma once

#include <optional>
#include <set>
#include <string>

#include "input/events.hpp"

namespace pvj {

/// Tells typing from playing, by the keys and their times alone.
///
/// A run is a row of the keys that names are typed with, each soon after the last. A performer repeats one key, or
/// goes back and forth between two. So a run is typing once it has four letters, of which three differ. The keys are
/// then locked until they have been left alone for a moment.
class TypingWatch {
public:
    enum class Verdict {
        Plays,      ///< It is no part of a run.
        StartsRun,  ///< It plays, but may have to be taken back.
        InRun,      ///< Likewise.
        EndsRun,    ///< The run was typing. This key does not play, and the others are to be taken back.
        IsLocked,   ///< It does not play.
    };

    /// Releases and modifiers always play, so that nothing stays held.
    Verdict judge(const KeyEvent& key);
    /// Whether the run may still turn out to be typing.
    bool hasOpenRun(double now) const;
    bool isLocked(double now) const { return now < lockedUntil_; }
    void unlock() { *this = {}; }

private:
    std::optional<double> runStart_;
    double lastKey_ = 0;
    std::size_t letters_ = 0;
    std::set<std::string> differentLetters_;
    double lockedUntil_ = 0;
};

/// Shift, Ctrl and their like.
bool isModifierKey(const std::string& name);

}  // namespace pvj

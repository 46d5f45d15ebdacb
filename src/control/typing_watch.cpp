#include "control/typing_watch.hpp"

#include <algorithm>
#include <array>

namespace pvj {
namespace {

constexpr double kLongestGapSeconds = 0.6;
/// Nothing older than this is taken back.
constexpr double kLongestRunSeconds = 4;
constexpr double kLockSeconds = 2;
constexpr std::size_t kLettersOfTyping = 4;
constexpr std::size_t kDifferentLettersOfTyping = 3;

bool isLetterKey(const std::string& name) {
    return name.size() == 1 && name[0] >= 'a' && name[0] <= 'z';
}

/// These go on with a run, but start none, since the space bar also taps the tempo.
bool standsBetweenLetters(const std::string& name) {
    constexpr std::array kKeys{"space", "enter",     "backspace", "comma", "period", "quote",        "semicolon",
                               "slash", "backslash", "minus",     "equal", "tilde",  "left_bracket", "right_bracket"};
    return std::ranges::count(kKeys, name) > 0;
}

}  // namespace

bool isModifierKey(const std::string& name) {
    return name == "shift" || name == "ctrl" || name == "alt" || name == "super";
}

bool TypingWatch::hasOpenRun(double now) const {
    return runStart_ && now - lastKey_ <= kLongestGapSeconds && now - *runStart_ <= kLongestRunSeconds;
}

TypingWatch::Verdict TypingWatch::judge(const KeyEvent& key) {
    const bool isLetterOrDigit = key.name.size() == 1;
    if (key.action == KeyEvent::Action::Release || (!isLetterOrDigit && !standsBetweenLetters(key.name)))
        return Verdict::Plays;
    if (isLocked(key.time)) {
        lockedUntil_ = key.time + kLockSeconds;
        return Verdict::IsLocked;
    }

    // A key that is held down is being played, so it ends the run.
    if (key.action == KeyEvent::Action::Repeat || !hasOpenRun(key.time)) *this = {};
    if (key.action == KeyEvent::Action::Repeat || (!runStart_ && !isLetterOrDigit)) return Verdict::Plays;
    const bool isFirst = !runStart_;
    if (isFirst) runStart_ = key.time;
    lastKey_ = key.time;
    if (isLetterKey(key.name)) {
        ++letters_;
        differentLetters_.insert(key.name);
    }
    // The Enter that ends a short name counts as one more letter.
    const std::size_t forEnter = key.name == "enter" ? 1 : 0;
    if (letters_ + forEnter < kLettersOfTyping || differentLetters_.size() + forEnter < kDifferentLettersOfTyping)
        return isFirst ? Verdict::StartsRun : Verdict::InRun;
    *this = {};
    lockedUntil_ = key.time + kLockSeconds;
    return Verdict::EndsRun;
}

}  // namespace pvj

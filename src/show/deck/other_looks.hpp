#pragma once

#include "show/look/running_parts.hpp"

namespace pvj {

/// How long a deck has played.
struct DeckTime {
    double seconds = 0, beats = 0;
    MusicalTime music{};  ///< Of the last frame.
    bool operator==(const DeckTime&) const = default;
};

/// What a deck remembers of a ready-made look that it does not play.
struct LookMemory {
    std::vector<Setting> settings{};  ///< Of the look's layers and modulators.
    /// Their times, phases and places in their playlists. Empty for a look that has not played.
    std::map<std::string, Layer::State> layers{};
    std::map<std::string, Modulator::State> modulators{};
    DeckTime since{};
    bool operator==(const LookMemory&) const = default;
};

/// By the look's name.
using LookMemories = std::map<std::string, Shared<LookMemory>>;

/// Gives each ready-made look of the set but `playing` its share of the set's values, and forgets looks that have gone.
void rememberValues(LookMemories& memories, const SetWithValues& set, const std::string& playing, const DeckTime& now);

/// The ready-made looks of a set that one deck does not play. They have no parameters and do nothing in a frame. One is
/// built from its memory only when a control or the autopilot asks about it.
class OtherLooks {
public:
    explicit OtherLooks(LookMemories memories = {}, std::string act = "")
        : memories_(std::move(memories)), act_(std::move(act)) {}

    void useAct(const std::string& act) {
        act_ = act;
        built_.clear();
    }
    const LookMemories& memories() const { return memories_; }

    /// It holds until the next change.
    const RunningParts& parts(const Shared<Set>& set, const Look& look) const;
    /// The value is kept, and counts when the look comes on.
    void apply(const Shared<Set>& set, const Look& look, const Command& command);
    /// Asks for the first pictures of a look that may come on soon.
    void loadAhead(const Shared<Set>& set, const Look& look, PictureLoader& loader) const;

    /// For a look that stops playing. `state` may hold other parts too.
    void putAway(const Shared<Set>& set, const Look& look, const PartsState& state, const DeckTime& now);
    /// For a look that starts playing. Its modulators are where they would be had they run all the time, but for
    /// those that restart.
    PartsState takeOut(const Shared<Set>& set, const Look& look, const DeckTime& now);

private:
    void remember(const RunningParts& parts, const DeckTime& since);

    LookMemories memories_;
    std::string act_;
    mutable std::map<std::string, RunningParts> built_;  ///< From the memories of the same names.
};

}  // namespace pvj

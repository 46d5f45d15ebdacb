#pragma once

#include "show/deck/deck.hpp"

namespace pvj {

/// All that an autopilot does to the picture in one frame. A take records it, so that a replay needs no autopilot.
struct Decision {
    struct MacroMove {
        std::size_t index = 0;  ///< From 0.
        double position = 0;
        double glide = 0;  ///< In seconds.
        bool operator==(const MacroMove&) const = default;
    };
    /// The fade and the transition stand in place of the scene's own.
    struct SceneChange {
        std::string name{};
        Duration fade{};
        std::optional<std::string> transition{};
        double headStartSeconds = 0;
        std::optional<std::int64_t> variation{};  ///< Unset to leave it as it is.
        bool operator==(const SceneChange&) const = default;
    };

    std::optional<MacroMove> macro{};  ///< It comes first.
    std::optional<SceneChange> scene{};
    std::optional<std::vector<Color>> harmony{};
    bool operator==(const Decision&) const = default;
};

/// What plays the live deck when nobody does: the autopilot, or in a replay what the take knows of it.
class Pilot {
public:
    struct Frame {
        const FrameInput& input;
        MusicalTime music;
        const ParameterStore& controls;  ///< The show's.
        const Deck& deck;                ///< The live one.
        int deckNumber = 0;
        bool isMixing = false;
        std::optional<SourceSpec> logo{};  ///< The set's.

        const std::vector<SceneDescription>& scenes() const { return deck.set()->scenes; }
        ActDescription act() const { return actOrFirst(*deck.set(), deck.act()); }
        std::uint64_t seed() const { return deck.set()->seed.value_or(0); }
    };

    virtual ~Pilot() = default;
    /// Once a frame, after the beat has moved.
    virtual Decision decide(const Frame& frame) = 0;
};

}  // namespace pvj

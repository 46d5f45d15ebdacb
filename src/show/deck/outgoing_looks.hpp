#pragma once

#include "show/deck/transition.hpp"
#include "show/look/playing_look.hpp"

namespace pvj {

/// How a scene comes in, as a whole picture, over the looks before it.
struct SceneEntrance {
    Transition transition{};
    Duration length{};
    bool isWaiting = false;  ///< For its pictures.
    bool operator==(const SceneEntrance&) const = default;
};

/// The looks of one deck that are on their way out.
///
/// For a scene with a transition a copy of the deck's look plays on, under the recalled one, until that covers it. A
/// recall in mid-transition lies over both, so nothing pops.
class OutgoingLooks {
public:
    template <typename AnyLook>
    struct Entry {
        AnyLook look;
        std::int64_t number = 0;
        SceneEntrance entrance{};  ///< By which this look came in.
        bool operator==(const Entry&) const = default;
    };
    struct State {
        std::vector<Entry<LookState>> looks{};  ///< Oldest first.
        /// Of the deck's newest look. Each look has its own, so that the renderer keeps a trail with the look that left
        /// it.
        std::int64_t number = 0;
        SceneEntrance entrance{};  ///< Of the newest look.
        bool operator==(const State&) const = default;
    };

    OutgoingLooks(const State& state, const PartNames& overlays);
    State capture() const;

    /// Just before a scene changes `newest`.
    void begin(const PlayingLook& newest, const SceneEntrance& entrance);
    void advanceValues(const LookFrame& frame);
    /// The deck's picture, of which `newest` is the top. `deckNumber` is 0 or 1.
    FramePlan plan(FramePlan newest, bool hasArrived, const LookFrame& frame, int deckNumber);
    void keep(PictureLoader& loader) const;
    /// Of the newest look's transition. Nothing once that has ended.
    std::optional<double> progress() const;

private:
    void advanceEntrances(bool hasArrived, const LookFrame& frame);

    std::vector<Entry<PlayingLook>> looks_;
    std::int64_t number_ = 0;
    SceneEntrance entrance_;
};

}  // namespace pvj

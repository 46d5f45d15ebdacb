#pragma once

#include <deque>
#include "show/autopilot/pilot.hpp"

namespace pvj {

/// The part of the autopilot that chooses colours. It takes a harmony from one of the act's pictures, holds it for
/// /autopilot/harmony bars, and goes on to another with the next change of scene. A new act gets its own at once.
class HarmonyPicker {
public:
    struct State {
        std::optional<std::string> act{};         ///< Whose pictures are being looked at.
        std::optional<double> heldBeats{};        ///< Unset while the act has had no harmony yet.
        std::uint64_t draws = 0;                  ///< Pictures that it has looked at.
        int tries = 0;                            ///< Those since the last harmony.
        std::deque<std::vector<Color>> recent{};  ///< The last few harmonies, oldest first.
        std::vector<Color> next{};                ///< The best that has been found to follow them.
        bool operator==(const State&) const = default;
    };

    explicit HarmonyPicker(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    /// Once a frame. Returns the harmony that starts now. One with no colours is for an act of grey pictures.
    std::optional<std::vector<Color>> pick(const Pilot::Frame& frame, bool changesScene, PictureLoader& loader);

private:
    /// Returns false while a picture is still loading.
    bool findNext(const std::vector<SourceSpec>& sources, std::uint64_t seed, PictureLoader& loader);

    State state_;
};

}  // namespace pvj

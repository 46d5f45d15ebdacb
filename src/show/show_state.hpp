#pragma once

#include "show/flight.hpp"
#include "show/layers/layer.hpp"
#include "show/scene_player.hpp"
#include "show/shader_planner.hpp"

namespace pvj {

/// A running show at one moment, as one value. A show restored from it gives the very plans that the original would
/// have given. Reload, undo, crash recovery and takes all go through it.
///
/// Parts are keyed by name or address, so a state still makes sense after its structure has been edited: what the
/// structure no longer has is left out, and what is new starts afresh.
///
/// Each part of a show keeps all that it remembers in its own State. A new field there is therefore captured with no
/// further work. To be saved it needs a name in formats/state/state_json.cpp, and the random night test fails until it
/// has one.
struct ShowState {
    Shared<ShowStructure> structure;
    ParameterStates parameters;
    BeatClock::State clock;
    Flight flight;
    std::map<std::string, Layer::State> layers;
    std::map<std::string, Modulator::State> modulators;
    ScenePlayer::State scenes;
    ShaderPlanner::State shaders;
    std::string selectedLayer;
    /// The picture that a freeze holds. Unset until the show has had one.
    std::optional<FramePlan> lastPlan;
    bool operator==(const ShowState&) const = default;
};

}  // namespace pvj

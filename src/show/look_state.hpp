#pragma once

#include "show/flight.hpp"
#include "show/layers/layer.hpp"
#include "show/shader_planner.hpp"

namespace pvj {

/// One look at one moment.
///
/// Parts are keyed by name or address, so a state still makes sense after its structure has been edited: what the
/// structure no longer has is left out, and what is new starts afresh.
struct LookState {
    Shared<ShowStructure> structure;
    ParameterStates parameters;
    Flight flight;
    std::map<std::string, Layer::State> layers;
    std::map<std::string, Modulator::State> modulators;
    ShaderPlanner::State shaders;
    std::string selectedLayer;
    bool operator==(const LookState&) const = default;
};

}  // namespace pvj

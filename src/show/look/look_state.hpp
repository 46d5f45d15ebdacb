#pragma once

#include "show/layers/layer.hpp"
#include "show/look/flight.hpp"
#include "show/look/shader_planner.hpp"

namespace pvj {

/// Some layers and modulators at one moment.
///
/// They are keyed by name or address, so a state still makes sense after the set has been edited: what the set no
/// longer has is left out, and what is new starts afresh.
struct PartsState {
    ParameterStates parameters{};
    std::map<std::string, Layer::State> layers{};
    std::map<std::string, Modulator::State> modulators{};
    ShaderEvents shaderEvents{};
    std::string act{};  ///< Whose pictures the layers on `act` show. A name that the set lacks means the first.

    /// Makes the parts of those names as they are in `other`.
    void take(const PartNames& names, const PartsState& other);
    void renameLayer(const std::string& from, const std::string& to);
    bool operator==(const PartsState&) const = default;
};

/// A look that plays, at one moment.
struct LookState : PartsState {
    Shared<Set> set{};
    std::string name{};  ///< Of the ready-made look. Empty if only the set's own parts play.
    Flight flight{};
    double shaderTime = 0;  ///< The integral of the master's speed.
    std::string selectedLayer{};
    bool operator==(const LookState&) const = default;
};

}  // namespace pvj

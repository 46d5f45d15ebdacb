#pragma once

#include "picture/picture_loader.hpp"
#include "show/frame_plan.hpp"
#include "show/modulators.hpp"

namespace pvj {

/// Puts a show's shaders into its plan, each with the values of its inputs.
class ShaderPlanner {
public:
    struct State {
        double time = 0;  ///< The integral of the master's speed.
        /// The events that no drawn frame has had yet, by address, with the seconds that each has waited.
        std::map<std::string, double> events{};
        bool operator==(const State&) const = default;
    };
    struct Frame {
        const ShowStructure& structure;
        const ModulatedValues& values;
        PictureLoader& loader;
        double seconds = 0;
        bool isDrawn = true;
    };

    ShaderPlanner() = default;
    explicit ShaderPlanner(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    void fire(const std::string& address) { state_.events[address] = 0; }
    /// For a plan whose portals are in place. A shader that is not ready is left out, and so is an effect at mix 0.
    void advance(const Frame& frame, FramePlan& plan);

private:
    ShaderRun runOf(const Frame& frame, const ShaderUse& use, const ShaderPlace& place) const;
    std::vector<ShaderRun> chainOf(const Frame& frame, const std::vector<ShaderUse>& effects, const std::string& layer,
                                   PictureLoader& loader) const;
    void planLayers(const Frame& frame, FramePlan& plan) const;
    void planTransitions(const Frame& frame, FramePlan& plan) const;

    State state_;
};

/// Asks for a shader and for the files of its image inputs. Returns whether it can run. A broken file does not stop it.
bool requestShader(PictureLoader& loader, const std::string& file, const std::map<std::string, std::string>& images,
                   PictureLoader::Need need);

}  // namespace pvj

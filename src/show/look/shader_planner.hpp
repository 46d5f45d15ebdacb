#pragma once

#include "picture/picture_loader.hpp"
#include "show/look/modulators.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// The triggers of shaders that no drawn frame has had yet, by address, with the seconds that each has waited.
using ShaderEvents = std::map<std::string, double>;

/// Puts the shaders of one composition into a plan whose portals are in place, each with the values of its inputs. A
/// shader that is not ready is left out, and so is an effect at mix 0. It lives for one frame.
class ShaderPlanner {
public:
    struct Frame {
        const Composition& composition;
        const ModulatedValues& values;
        const ShaderEvents& events;
        PictureLoader& loader;
        double time = 0;  ///< The integral of the master's speed.
    };

    explicit ShaderPlanner(const Frame& frame) : frame_(frame) {}

    void planLayers(FramePlan& plan) const;
    void planTransitions(FramePlan& plan) const;
    void planEffects(FramePlan& plan) const {
        plan.effects = chainOf(frame_.composition.parts.effects, "", frame_.loader);
    }

    std::vector<ShaderRun> planRack() const;

private:
    ShaderRun runOf(const ShaderUse& use, const ShaderPlace& place) const;
    std::vector<ShaderRun> chainOf(const std::vector<ShaderUse>& effects, const std::string& layer,
                                   PictureLoader& loader) const;

    Frame frame_;
};

/// Asks for a shader and for the files of its image inputs. Returns whether it can run. A broken file does not stop it.
bool requestShader(PictureLoader& loader, const std::string& file, const std::map<std::string, std::string>& images,
                   PictureLoader::Need need);

}  // namespace pvj

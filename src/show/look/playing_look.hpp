#pragma once

#include "show/look/running_parts.hpp"
#include "show/look/selection.hpp"

namespace pvj {

/// A look as it plays, together with the set's own parts: layers, effects, camera, macros and the selection. It has no
/// clock of its own.
class PlayingLook {
public:
    /// `overlays` are the parts that the show plays, and this look therefore does not.
    PlayingLook(const LookState& state, const PartNames& overlays);
    LookState capture() const;

    /// Sets a value, or fires a trigger of a layer, a modulator, a shader or the selection. A macro only takes its
    /// value.
    void apply(const Command& command);
    void select(const std::string& layer);
    /// For a set that differs only in its scenes, and has those of the last one first.
    void useScenesOf(const Shared<Set>& set);

    /// Moves the layers on, and returns their picture at full level.
    FramePlan plan(const LookFrame& frame);
    /// Moves the show's overlays on at this look's speed, and returns a plan of them alone. Call it before `plan`.
    FramePlan planOverlays(RunningParts& overlays, const LookFrame& frame) const;

    const std::string& name() const { return parts_.composition().parts.name; }
    const Shared<Set>& set() const { return parts_.composition().set; }
    /// With the overlays, as a performer sees it.
    const Composition& whole() const { return *whole_; }
    const Shared<Composition>& sharedWhole() const { return whole_; }
    const RunningParts& parts() const { return parts_; }
    RunningParts& parts() { return parts_; }
    const Selection& selection() const { return selection_; }

private:
    void reportSelection();

    RunningParts parts_;
    Shared<Composition> whole_;
    Selection selection_;
    Flight flight_;
    double shaderTime_ = 0;
};

/// What a macro at that position gives its targets.
std::vector<Setting> settingsOfMacro(const MacroDescription& macro, double position);

}  // namespace pvj

#pragma once

#include "show/set/composition.hpp"

namespace pvj {

/// Which layers of a deck /slot and /selected stand for.
///
/// The layers have slots in the order of their places. In a set with ready-made looks the set's overlays have none,
/// because each look has another number of layers, and a fader would land on the logo. They can still be selected.
class Selection {
public:
    Selection() = default;
    /// `overlays` are the set's own. The first layer is selected.
    Selection(const Composition& wholeLook, const std::set<std::string>& overlays);

    /// From 1. It takes the nearest that there is.
    void selectSlot(double slot);
    /// Returns whether there is such a layer.
    bool select(const std::string& layer);
    /// Round and round, through the overlays too.
    void step(int steps);

    /// Those with slots first.
    const std::vector<std::string>& layers() const { return layers_; }
    std::size_t slotCount() const { return slotCount_; }
    /// Empty if there are no layers.
    std::string selected() const { return layers_.empty() ? "" : layers_[selected_]; }
    /// What /selection/slot reads.
    double slot() const { return static_cast<double>(selected_ + 1); }
    /// For a store of these layers.
    Slots slotsAmong(const std::vector<LayerDescription>& layers) const;
    bool operator==(const Selection&) const = default;

private:
    std::vector<std::string> layers_;
    std::size_t slotCount_ = 0;
    std::size_t selected_ = 0;
    bool hasLooks_ = false;
};

}  // namespace pvj

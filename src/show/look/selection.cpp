#include "show/look/selection.hpp"

namespace pvj {

Selection::Selection(const Composition& wholeLook, const std::set<std::string>& overlays)
    : layers_(namesOf(wholeLook.parts.layers)), hasLooks_(!wholeLook.set->looks.empty()) {
    const auto hasSlot = [&](const std::string& layer) { return !hasLooks_ || !overlays.contains(layer); };
    const auto firstWithout = std::stable_partition(layers_.begin(), layers_.end(), hasSlot);
    slotCount_ = static_cast<std::size_t>(firstWithout - layers_.begin());
}

void Selection::selectSlot(double slot) {
    selected_ = static_cast<std::size_t>(std::clamp(slot, 1.0, std::max(static_cast<double>(slotCount_), 1.0))) - 1;
}

bool Selection::select(const std::string& layer) {
    const auto found = std::ranges::find(layers_, layer);
    if (found != layers_.end()) selected_ = static_cast<std::size_t>(found - layers_.begin());
    return found != layers_.end();
}

void Selection::step(int steps) {
    if (layers_.empty()) return;
    selected_ = static_cast<std::size_t>(wrapIndex(static_cast<std::int64_t>(selected_) + steps, std::ssize(layers_)));
}

Slots Selection::slotsAmong(const std::vector<LayerDescription>& layers) const {
    Slots slots{.selected = indexNamed(layers, selected()).value_or(Slots::kElsewhere), .changeWithLook = hasLooks_};
    for (std::size_t slot = 0; slot < slotCount_; ++slot)
        slots.layers.push_back(indexNamed(layers, layers_[slot]).value_or(Slots::kElsewhere));
    return slots;
}

}  // namespace pvj

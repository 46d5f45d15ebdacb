#include "show/selection.hpp"

namespace pvj {
namespace {

Range slotRange(const ParameterStore& store) {
    return {1, std::max(static_cast<double>(store.slotLayers().size()), 1.0)};
}

}  // namespace

void selectSlot(double slot, ParameterStore& store) {
    store.setKnob(GlobalKey("/selection/slot").index, slotRange(store));
    store.set("/selection/slot", slotRange(store).clamp(slot));
    for (std::size_t layer = 0; layer < store.layerCount(); ++layer) {
        const Target selected{store.schema().layerParameter(layer, "selected")};
        store.set(selected, layer == selectedLayer(store) ? 1.0 : 0.0);
    }
}

void selectLayer(std::size_t layer, ParameterStore& store) {
    const auto slot = std::ranges::find(store.slotLayers(), layer);
    if (slot != store.slotLayers().end()) selectSlot(static_cast<double>(slot - store.slotLayers().begin() + 1), store);
}

void stepSelection(int steps, ParameterStore& store) {
    selectSlot(1 + wrap(store.number("/selection/slot") - 1 + steps, slotRange(store).high), store);
}

std::optional<std::size_t> selectedLayer(const ParameterStore& store) {
    if (store.slotLayers().empty()) return std::nullopt;
    return store.slotLayers()[static_cast<std::size_t>(store.number("/selection/slot")) - 1];
}

}  // namespace pvj

#include "show/selection.hpp"

namespace pvj {
namespace {

Range slotRange(const ParameterStore& store) {
    return {1, std::max(static_cast<double>(store.layerCount()), 1.0)};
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

void stepSelection(int steps, ParameterStore& store) {
    selectSlot(1 + wrap(store.number("/selection/slot") - 1 + steps, slotRange(store).high), store);
}

std::optional<std::size_t> selectedLayer(const ParameterStore& store) {
    if (store.layerCount() == 0) return std::nullopt;
    return static_cast<std::size_t>(store.number("/selection/slot")) - 1;
}

}  // namespace pvj

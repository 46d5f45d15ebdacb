#pragma once

#include "params/store.hpp"

namespace pvj {

/// Selects the layer in that slot, counted from 1, or the nearest that there is. /selection/slot holds the selection,
/// and this keeps each layer's `selected` true to it.
void selectSlot(double slot, ParameterStore& store);
/// Does nothing for a layer that has no slot.
void selectLayer(std::size_t layer, ParameterStore& store);
/// Moves the selection by `steps` layers, round and round.
void stepSelection(int steps, ParameterStore& store);
/// From 0. Nothing in a show without layers.
std::optional<std::size_t> selectedLayer(const ParameterStore& store);

}  // namespace pvj

#pragma once

#include "show/show_state.hpp"

namespace pvj {

// A damaged file can still be valid JSON. These throw Failure for values that no show can have had, and that the show
// or the renderer would divide by or use as an index. They refuse nothing that the program writes.

void checkStructure(const ShowStructure& structure);
void checkState(const ShowState& state);

}  // namespace pvj

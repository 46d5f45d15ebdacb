#pragma once

#include "formats/state/state_json.hpp"

namespace pvj {

// A damaged file can still be valid JSON. These throw Failure for values that no show can have had, and that the show
// or the renderer would divide by or use as an index. They refuse nothing that the program writes.

void checkSet(const Set& set);
void checkSetup(const Setup& setup);
void checkDecision(const Decision& decision);
void checkState(const ShowState& state);

}  // namespace pvj

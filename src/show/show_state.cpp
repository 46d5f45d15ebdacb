#include "show/show_state.hpp"

namespace pvj {
namespace {

/// The cue comes first, so it keeps its place when the earlier looks are left out.
template <typename State, typename Visit>
void forEachOtherLook(State& state, const Visit& visit) {
    if (state.cue) visit(*state.cue);
    for (auto& earlier : state.earlier) visit(earlier.look);
    if (!state.cue) return;
    for (auto& earlier : state.cue->earlier) visit(earlier.look);
}

}  // namespace

OtherStructures otherStructuresOf(const ShowState& state) {
    OtherStructures structures;
    forEachOtherLook(state, [&structures](const LookState& look) { structures.push_back(look.structure); });
    while (!structures.empty() && structures.back().isSameObject(state.structure)) structures.pop_back();
    return structures;
}

void attachStructures(ShowState& state, const Shared<ShowStructure>& live, const OtherStructures& others) {
    state.structure = live;
    std::size_t next = 0;
    forEachOtherLook(state, [&](LookState& look) { look.structure = next < others.size() ? others[next++] : live; });
}

}  // namespace pvj

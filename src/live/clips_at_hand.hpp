#pragma once

#include "control/patchbay.hpp"
#include "picture/clip_at_hand.hpp"
#include "session/request.hpp"
#include "show/show.hpp"

namespace pvj {

/// Works out which pictures and clips have to be ready at a press: those on pads, those in view in a client's grid,
/// and the first of the next act. Engine thread only.
class ClipsAtHand {
public:
    void noteGrid(const request::KeepClipsAtHand& grid, Side side, std::uint32_t client);
    /// `bindingsGeneration` rises whenever the bindings change.
    std::vector<ClipAtHand> list(const Show& show, const Patchbay& patchbay, int bindingsGeneration);

private:
    /// All that the clips on pads depend on.
    struct Circumstances {
        Shared<Set> set{};
        std::string act{};
        int bindingsGeneration = -1;
        std::size_t patches = 0;
        double bank = 0;
    };

    struct Grid {
        std::size_t first = 0, count = 0;
        Side side = Side::Live;
    };

    std::map<std::uint32_t, Grid> grids_;  ///< By the client's number.
    Circumstances known_;
    std::vector<ClipAtHand> onPads_;  ///< To look a name up may take a walk through a playlist, so they are kept.
};

}  // namespace pvj

#pragma once

#include "show/layers/picture_track.hpp"

namespace pvj {

/// Where a playlist has got to when each clip hands on to the next item.
struct SequencePlace {
    std::int64_t position = 0;
    double seconds = 0;  ///< Since that item's turn began.
};

/// Given that the turn of `from.position` began `from.seconds` ago, the item whose turn it is now. A clip's turn is one
/// run, and a still's is the playlist's `hold`. An item that is loading keeps its turn.
SequencePlace followSequence(const PictureTrack::Frame& frame, SequencePlace from);

}  // namespace pvj

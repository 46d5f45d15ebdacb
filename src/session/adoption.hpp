#pragma once

#include "show/look.hpp"

namespace pvj {

/// Gives `show` the playlists, layers, effects and modulators that only `other` has, all switched off, so that its
/// picture stays as it is. A scene that was stored in `other` can then be recalled in it.
void adoptWhatIsMissing(ShowDescription& show, const Look& other);

/// A file holds one look. This adds the cue to `show` as a scene, unless it looks like `live` or a scene that is there.
void addCueAsScene(ShowDescription& show, const Look& live, const Look& cue);

}  // namespace pvj

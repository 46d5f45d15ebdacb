#pragma once

#include "show/look.hpp"

namespace pvj {

/// Gives `show` the playlists, layers, effects and modulators that only `other` has, all switched off, so that its
/// picture stays as it is. A scene that was stored in `other` can then be recalled in it.
void adoptWhatIsMissing(ShowDescription& show, const Look& other);

}  // namespace pvj

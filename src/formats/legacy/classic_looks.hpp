#pragma once

#include "formats/set/set_file.hpp"

namespace pvj::legacy {

/// A scene that was stored before looks had variations holds the values of a design that has since changed. This brings
/// in that design from sets/looks/classic, as the look `NAME-classic` with no scene of its own, and turns the scene to
/// it. The files there must never change.
void keepScenesInClassicLooks(SetFile& set);

}  // namespace pvj::legacy

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pvj {

/// librsvg draws nothing for an embedded picture whose label is wrong, such as Photoshop's `data:img/png`, or whose
/// format it lacks. For such a `data:` address this gives one that librsvg can draw, and otherwise nothing. Throws
/// Failure if the picture cannot be read or is over the limit for a still.
std::optional<std::string> mendedDataAddress(std::string_view address);

}  // namespace pvj

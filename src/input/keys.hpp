#pragma once

#include <string>
#include <vector>

namespace pvj {

/// Every name that a binding's `key:` may have, in the order of the window library's key codes. Left and right
/// modifiers share a name.
std::vector<std::string> keyNames();

}  // namespace pvj

#pragma once

#include <string>
#include <vector>

namespace pvj {

/// Every name that a binding's `key:` may have. Left and right modifiers share a name.
std::vector<std::string> keyNames();

}  // namespace pvj

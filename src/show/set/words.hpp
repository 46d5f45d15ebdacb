#pragma once

#include <optional>
#include <string>

#include "show/set/set.hpp"

namespace pvj {

/// An address as a performer would say it, such as "Big moon: glow width" or "Scene Doors open". The set gives the
/// names as they were typed. Any text may be given.
std::string wordsFor(const std::string& address, const Set& set);
/// The same for a button that sends one value, such as "Clip horn.mov, full screen".
std::string wordsFor(const std::string& address, const std::optional<Value>& value, const Set& set);

}  // namespace pvj

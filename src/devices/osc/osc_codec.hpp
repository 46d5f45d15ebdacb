#pragma once

#include <span>

#include "base/color.hpp"
#include "input/events.hpp"

namespace pvj {

inline constexpr int kMaxBundleDepth = 16;

/// Every message of a packet, in order; time tags are ignored, so a wrong clock delays nothing.
/// Throws Failure for a malformed packet, none of which then counts.
std::vector<OscMessage> decodeOsc(std::span<const char> packet);
/// Doubles go out as floats.
std::vector<char> encodeOsc(const OscMessage& message);

/// A value with the type tag that OSCQuery gives for it: f, i, T or F, r, and s.
using TypedOscValue = std::variant<double, int, bool, Color, std::string>;
std::vector<char> encodeOsc(const std::string& address, const TypedOscValue& value);

}  // namespace pvj

#pragma once

#include "control/binding.hpp"

namespace pvj {

/// A desk repeats all its channels all the time. Only those that change are gestures, so that the performer's own hand
/// keeps a value until the desk moves it again.
class DmxDecoder {
public:
    /// Each channel that has changed, by itself and as either half of a 16-bit pair.
    std::vector<Gesture> decode(const DmxEvent& event);

private:
    std::vector<std::uint8_t> levels_;
};

}  // namespace pvj

#include "audio/hann_window.hpp"

#include <cmath>

#include "base/math.hpp"

namespace pvj {

std::vector<float> hannWindow(std::size_t length) {
    std::vector<float> window(length);
    for (std::size_t at = 0; at < length; ++at) {
        const double angle = kTurn * static_cast<double>(at) / static_cast<double>(length);
        window[at] = static_cast<float>(0.5 - 0.5 * std::cos(angle));
    }
    return window;
}

}  // namespace pvj

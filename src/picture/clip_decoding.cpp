#include "picture/clip_decoding.hpp"

#include <fmt/core.h>

namespace pvj {

std::string ClipDecoding::text() const {
    if (clips == 0) return "No clip is playing.";
    const std::string all = clips == 1 ? "1 clip" : fmt::format("{} clips", clips);
    std::string sentence = fmt::format("The processor decodes {}.", all);
    if (hardwareClips > 0) {
        const std::string share = hardwareClips < clips ? fmt::format("{} of {}", hardwareClips, all) : all;
        sentence = fmt::format("The graphics card ({}) decodes {}.", hardware.device, share);
    }
    return hardware.refusal.empty() ? sentence : fmt::format("{} Not on the card: {}.", sentence, hardware.refusal);
}

}  // namespace pvj

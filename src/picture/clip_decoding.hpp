#pragma once

#include <cstdint>
#include <string>

namespace pvj {

/// The refusal on a machine that has no decoders.
inline constexpr const char* kNoHardwareDecoders = "neither NVDEC nor VA-API is there";

/// Whether a graphics card decodes one clip.
struct HardwareUse {
    std::string device{};   ///< Such as NVDEC. Empty while the processor decodes the clip.
    std::string refusal{};  ///< Why the card has been tried in vain, in words for the performer.
};

/// Who decodes the clips that are on show.
struct ClipDecoding {
    int clips = 0;
    int hardwareClips = 0;
    std::int64_t framesShown = 0;  ///< By all clips and cameras, since the start.
    bool triesHardware = false;    ///< Some clip is on the card, or may be on its way there.
    HardwareUse hardware{};        ///< The device of any of the clips, and the refusal of any.

    /// A sentence or two for the performer.
    std::string text() const;
};

}  // namespace pvj

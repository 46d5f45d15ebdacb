#pragma once

#include <memory>
#include <span>

#include "base/files.hpp"
#include "picture/picture.hpp"

namespace pvj {

struct ClipFormat {
    Size size;
    double fps = 60;
    bool transparent = false;
    bool withSound = false;
};

/// Whether the file's ending is .mp4, .mov or .webm.
bool isClipName(const Path& file);

/// H.264, ProRes 4444 or VP9 by the file's ending, in BT.709. It writes beside the file, which is replaced only by
/// `finish`. Colours are converted on one thread and encoded on another, so the caller can draw the next frames
/// meanwhile. Throws Failure, perhaps for a frame that was added earlier.
class ClipWriter {
public:
    ClipWriter(const Path& file, ClipFormat format);
    ~ClipWriter();

    /// With straight alpha.
    void addFrame(Image image);
    /// As Soundtrack gives it.
    void addSound(std::span<const float> samples);
    void finish();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace pvj

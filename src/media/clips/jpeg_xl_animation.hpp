#pragma once

#include <string_view>

#include "media/clips/clip.hpp"

namespace pvj {

/// An animated JPEG XL, through libjxl, since Debian 12's FFmpeg decodes only its first frame. The file is held in
/// memory. Its frames are sRGB.
class JpegXlAnimation : public Clip {
public:
    static bool recognises(std::string_view fileStart);

    explicit JpegXlAnimation(const std::string& path);
    ~JpegXlAnimation() override;

    const ClipFacts& facts() const override { return facts_; }
    std::shared_ptr<VideoFrame> next() override;
    void seek(double seconds) override;

private:
    class Decoder;

    std::string bytes_;  ///< The decoder reads from these.
    std::unique_ptr<Decoder> decoder_;
    Size size_;
    bool opaque_ = true;
    std::vector<double> times_;  ///< Of each frame, in seconds.
    std::size_t nextFrame_ = 0;
    ClipFacts facts_;
};

}  // namespace pvj

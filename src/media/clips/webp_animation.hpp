#pragma once

#include <string_view>

#include "media/clips/clip.hpp"

struct WebPAnimDecoder;

namespace pvj {

/// An animated WebP, through libwebp, since Debian's FFmpeg has no decoder for one. The file is held in memory.
class WebpAnimation : public Clip {
public:
    static bool recognises(std::string_view fileStart);

    explicit WebpAnimation(const std::string& path);

    const ClipFacts& facts() const override { return facts_; }
    std::shared_ptr<VideoFrame> next() override;
    void seek(double seconds) override;

private:
    std::string bytes_;  ///< The decoder reads from these.
    std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder_;
    Size size_;
    bool opaque_ = true;
    std::vector<double> times_;  ///< Of each frame, in seconds.
    std::size_t nextFrame_ = 0;
    ClipFacts facts_;
};

}  // namespace pvj

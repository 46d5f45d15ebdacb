#pragma once

#include "media/clips/clip.hpp"
#include "media/stills/color_tags.hpp"

namespace pvj {

/// A clip with colour tags that its decoder does not read. Debian 12's FFmpeg passes over those of an animated PNG.
class RetaggedClip : public Clip {
public:
    RetaggedClip(std::unique_ptr<Clip> clip, const ColorTags& tags)
        : clip_(std::move(clip)), color_(tags.color), facts_(clip_->facts()) {
        facts_.flaws.insert(facts_.flaws.end(), tags.flaws.begin(), tags.flaws.end());
    }

    const ClipFacts& facts() const override { return facts_; }
    std::shared_ptr<VideoFrame> next() override {
        std::shared_ptr<VideoFrame> frame = clip_->next();
        if (frame) frame->color = color_;
        return frame;
    }
    void seek(double seconds) override { clip_->seek(seconds); }

private:
    std::unique_ptr<Clip> clip_;
    ColorCoding color_;
    ClipFacts facts_;
};

}  // namespace pvj

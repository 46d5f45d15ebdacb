#pragma once

#include "media/clips/clip.hpp"
#include "media/demuxer.hpp"

namespace pvj {

/// A clip whose frames are textures in the GPU's own compression: Hap, and DXV with alpha. They stay compressed, so the
/// processor has little to do. Every frame stands alone.
class BlockClip : public Clip {
public:
    /// It may read from the demuxer, and rewinds it then.
    static bool recognises(av::Demuxer& demuxer);

    explicit BlockClip(av::Demuxer demuxer);

    const ClipFacts& facts() const override { return facts_; }
    std::shared_ptr<VideoFrame> next() override;
    void seek(double seconds) override;

private:
    std::shared_ptr<VideoFrame> unpack(const AVPacket& packet);

    av::Demuxer demuxer_;
    bool isHap_;
    Size size_;
    Orientation orientation_;
    double startSeconds_ = 0;  ///< The first frame's time on the container's clock.
    /// Fresh memory for every frame would cost more than the unpacking.
    std::unique_ptr<AVBufferPool, av::Deleter<AVBufferPool, av_buffer_pool_uninit>> pool_;
    ClipFacts facts_;
};

}  // namespace pvj

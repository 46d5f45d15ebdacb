#pragma once

#include "media/hardware/hardware_decoders.hpp"
#include "picture/source_provider.hpp"

namespace pvj {

/// What stands for a moving source until it plays. Its aspect and duration are still to be set.
Picture pictureStartingWith(std::shared_ptr<const VideoFrame> frame, std::size_t maxPixels);

/// All that moves, and the stills that only FFmpeg reads: BMP, TGA and PSD.
class VideoProvider : public SourceProvider {
public:
    bool takes(const SourceSpec& source) const override { return source.isFile() || source.isCamera(); }
    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override;
    SourceFacts probe(const SourceSpec& source) const override;
    std::unique_ptr<VideoStream> play(const SourceSpec& source) const override;

private:
    /// The streams share it, and may outlive the provider.
    std::shared_ptr<HardwareDecoders> hardware_ = std::make_shared<HardwareDecoders>();
};

}  // namespace pvj

#pragma once

#include "picture/source_provider.hpp"

namespace pvj {

/// Clips, animated GIFs and cameras, through FFmpeg.
class VideoProvider : public SourceProvider {
public:
    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override;
    double probe(const SourceSpec& source) const override;
    std::unique_ptr<VideoStream> play(const SourceSpec& source, double seconds) const override;
};

}  // namespace pvj

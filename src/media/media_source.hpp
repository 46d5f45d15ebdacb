#pragma once

#include "media/stills.hpp"

namespace pvj {

/// Stills through libvips; clips, animated GIFs and cameras through FFmpeg. A clip decodes as its first frame.
class MediaSource : public PictureSource {
public:
    Picture decode(const std::string& path, std::size_t maxPixels) const override;
    double probe(const std::string& path) const override;
    Revision revision(const std::string& path) const override;
    std::unique_ptr<VideoStream> play(const std::string& path, double seconds) const override;

private:
    StillSource stills_;
};

}  // namespace pvj

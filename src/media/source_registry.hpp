#pragma once

#include "media/stills/stills.hpp"
#include "media/text_provider.hpp"
#include "media/video_provider.hpp"

namespace pvj {

/// Passes each source to the provider that recognises it. A file's content decides, and not its name.
class SourceRegistry : public SourceProvider {
public:
    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override {
        return providerOf(source).decode(source, maxPixels);
    }
    SourceFacts probe(const SourceSpec& source) const override { return providerOf(source).probe(source); }
    std::unique_ptr<VideoStream> play(const SourceSpec& source) const override { return video_.play(source); }

    /// Whether libvips reads it. Throws Failure if it cannot be read at all.
    static bool isPlainStill(const SourceSpec& source);

private:
    const SourceProvider& providerOf(const SourceSpec& source) const;

    StillProvider stills_;
    TextProvider texts_;
    VideoProvider video_;
};

}  // namespace pvj

#pragma once

#include "media/pipewire/node_provider.hpp"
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
    std::unique_ptr<VideoStream> play(const SourceSpec& source) const override {
        return source.isNode() ? nodes_.play(source) : video_.play(source);
    }
    std::vector<LiveSource> liveSources() const override { return nodes_.liveSources(); }

    /// Whether libvips reads it. Throws Failure if it cannot be read at all.
    static bool isPlainStill(const SourceSpec& source);

private:
    const SourceProvider& providerOf(const SourceSpec& source) const;

    StillProvider stills_;
    TextProvider texts_;
    VideoProvider video_;
    NodeProvider nodes_;
};

}  // namespace pvj

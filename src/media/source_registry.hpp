#pragma once

#include "picture/source_provider.hpp"

namespace pvj {

/// The list of all providers. Each source goes to the first provider that takes it and knows its content, so a file's
/// content decides, and not its name.
class SourceRegistry : public SourceProvider {
public:
    /// With the program's own providers.
    SourceRegistry();
    explicit SourceRegistry(std::vector<std::shared_ptr<SourceProvider>> all) : providers_(std::move(all)) {}

    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override {
        return providerOf(source).decode(source, maxPixels);
    }
    SourceFacts probe(const SourceSpec& source) const override { return providerOf(source).probe(source); }
    std::unique_ptr<VideoStream> play(const SourceSpec& source) const override;
    std::vector<LiveSource> liveSources() const override;
    /// This may read the file. Throws Failure if that is unreadable, or if no provider takes the source.
    const SourceProvider& providerOf(const SourceSpec& source) const;

private:
    std::vector<std::shared_ptr<SourceProvider>> providers_;
};

}  // namespace pvj

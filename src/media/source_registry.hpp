#pragma once

#include <array>

#include "picture/source_provider.hpp"

namespace pvj {

/// Passes each source to the provider of its kind.
class SourceRegistry : public SourceProvider {
public:
    SourceRegistry();

    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override {
        return providerOf(source).decode(source, maxPixels);
    }
    double probe(const SourceSpec& source) const override { return providerOf(source).probe(source); }
    std::unique_ptr<VideoStream> play(const SourceSpec& source, double seconds) const override {
        return providerOf(source).play(source, seconds);
    }

private:
    const SourceProvider& providerOf(const SourceSpec& source) const {
        return *providers_.at(static_cast<std::size_t>(source.kind));
    }

    std::array<std::unique_ptr<SourceProvider>, kSourceKindCount> providers_;  ///< By SourceKind.
};

}  // namespace pvj

#pragma once

#include "picture/source_provider.hpp"

namespace pvj {

/// Decodes sources for thumbnails. Many clips fade in from black, so their first frame says nothing about them. Such a
/// clip gives a later frame here. Worker threads call it.
class PosterProvider : public SourceProvider {
public:
    explicit PosterProvider(const SourceProvider& inner) : inner_(inner) {}

    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override;

private:
    const SourceProvider& inner_;
};

}  // namespace pvj

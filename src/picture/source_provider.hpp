#pragma once

#include "picture/picture.hpp"
#include "picture/source_spec.hpp"
#include "picture/video.hpp"

namespace pvj {

/// Turns sources into pixels. Worker threads call it, several at once.
class SourceProvider {
public:
    virtual ~SourceProvider() = default;
    /// Upright, sRGB, with about `maxPixels` pixels at most. What moves gives its first frame. Throws Failure with the
    /// cause.
    virtual Picture decode(const SourceSpec& source, std::size_t maxPixels) const = 0;
    /// The aspect, found as cheaply as the source allows. Throws Failure with the cause.
    virtual double probe(const SourceSpec& source) const = 0;
    /// Starts playing a source that moves, at `seconds`. Returns at once. Null for a still.
    virtual std::unique_ptr<VideoStream> play(const SourceSpec& /*source*/, double /*seconds*/) const {
        return nullptr;
    }
};

}  // namespace pvj

#pragma once

#include <functional>

#include "picture/picture.hpp"
#include "picture/source_spec.hpp"
#include "picture/video_stream.hpp"

namespace pvj {

/// What a show has to know of a source in order to plan with it.
struct SourceFacts {
    double aspect = 1;
    double duration = 0;  ///< Of a clip, in seconds. 0 for a still or a camera.
};

/// Another program's video, or a camera, that is on offer now.
struct LiveSource {
    std::string item;  ///< As it stands in a set.
    std::string description;
};

/// Turns sources into pixels. Worker threads call it, several at once.
class SourceProvider {
public:
    virtual ~SourceProvider() = default;
    /// Whether this provider is for such sources. The frame thread asks too, so the answer must not need the disk.
    virtual bool takes(const SourceSpec& /*source*/) const { return true; }
    /// Whether it can decode a source that it takes. This may read the file. Throws Failure if that is unreadable.
    virtual bool knowsContent(const SourceSpec& /*source*/) const { return true; }
    /// With about `maxPixels` pixels at most. What moves gives its first frame. Throws Failure with the cause.
    virtual Picture decode(const SourceSpec& source, std::size_t maxPixels) const = 0;
    /// As cheaply as the source allows. Throws Failure with the cause.
    virtual SourceFacts probe(const SourceSpec& source) const {
        const Picture picture = decode(source, 1);
        return {.aspect = picture.aspect, .duration = picture.duration};
    }
    /// Starts playing a source that moves, and returns at once. Null if this provider has only stills.
    virtual std::unique_ptr<VideoStream> play(const SourceSpec& /*source*/) const { return nullptr; }
    /// The live sources on offer now. The call may wait for a second or two. Throws Failure with the cause.
    virtual std::vector<LiveSource> liveSources() const { return {}; }
    /// Runs other work that the source could crash, as a shader can crash the driver's compiler.
    virtual void workOn(const SourceSpec& /*source*/, const std::function<void()>& work) const { work(); }
    /// Any thread calls this before it draws with a shader, and keeps the result for as long as it does, since a shader
    /// can hang the GPU at any time. `version` differs after each save. Throws Failure if that version has done so.
    virtual std::shared_ptr<void> beginDrawingWith(const SourceSpec& /*shader*/, std::uint64_t /*version*/) const {
        return nullptr;
    }
};

}  // namespace pvj

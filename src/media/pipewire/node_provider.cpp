#include "media/pipewire/node_provider.hpp"

#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "base/time.hpp"
#include "media/pipewire/connection.hpp"
#include "media/pipewire/node_reader.hpp"
#include "media/video_provider.hpp"

namespace pvj {
namespace {

/// Each reader keeps a connection and its threads until the show ends.
constexpr std::size_t kMostNodeReaders = 32;

class NodeStream : public VideoStream {
public:
    explicit NodeStream(std::shared_ptr<NodeReader> reader) : reader_(std::move(reader)) {}

    std::shared_ptr<const VideoFrame> frameAt(double /*time*/, const ClipSpan& /*span*/, bool /*wait*/) override {
        return reader_->newest().frame;
    }
    std::string failure() const override { return reader_->problem(); }

private:
    std::shared_ptr<NodeReader> reader_;
};

}  // namespace

std::shared_ptr<NodeReader> NodeProvider::readerOf(const SourceSpec& source) const {
    const std::scoped_lock lock(mutex_);
    if (const auto known = readers_.find(source.name); known != readers_.end()) return known->second;
    if (readers_.size() >= kMostNodeReaders)
        throw Failure(fmt::format("a show can use {} PipeWire sources at most", kMostNodeReaders));
    return readers_[source.name] = std::make_shared<NodeReader>(source.nodeName());
}

Picture NodeProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    const std::shared_ptr<const VideoFrame> frame = readerOf(source)->awaitFrame();
    Picture picture = pictureStartingWith(frame, maxPixels);
    picture.aspect = frame->size.aspect();
    return picture;
}

std::unique_ptr<VideoStream> NodeProvider::play(const SourceSpec& source) const {
    return std::make_unique<NodeStream>(readerOf(source));
}

std::vector<LiveSource> NodeProvider::liveSources() const {
    constexpr double kAnswerSeconds = 1.5;
    pipewire::Connection connection;
    for (const double deadline = steadySeconds() + kAnswerSeconds; !connection.hasListed(); connection.run(0.05)) {
        if (steadySeconds() > deadline) throw Failure("PipeWire does not answer");
    }
    std::vector<LiveSource> sources;
    for (const pipewire::VideoNode& node : connection.videoSources())
        sources.push_back({.item = std::string(kPipeWirePrefix) + node.name, .description = node.description});
    return sources;
}

}  // namespace pvj

#include "media/stream/stream_sender.hpp"

#include <fmt/core.h>

#include "base/system/system.hpp"
#include "base/text.hpp"
#include "base/threads/back_off.hpp"
#include "base/time.hpp"
#include "media/stream/broadcast.hpp"
#include "media/stream/stream_connection.hpp"

namespace pvj {
namespace {

/// About ten seconds. Frames need no limit here, since only a few can be lent.
constexpr std::size_t kMostWaitingSamples = 1'000'000;

}  // namespace

Size streamSizeFor(Size canvas) {
    const Size size = shrunkTo(canvas, 1920);
    return {std::max(size.width / 2 * 2, 16), std::max(size.height / 2 * 2, 16)};
}

StreamSender::StreamSender(StreamTarget target, Log& log)
    : target_(std::move(target)), log_(log), inbox_(kMostWaitingSamples) {
    status_.set("connecting to " + target_.receiver);
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void StreamSender::add(SoundBlock block) {
    const std::size_t samples = block.samples.size();
    if (isConnected_) inbox_.post(std::move(block), samples);
}

/// A retry that ends as the last one did says nothing.
void StreamSender::say(const std::string& status, bool isWarning) {
    if (status_.get() == status) return;
    status_.set(status);
    if (isWarning) return log_.warn("stream: " + status);
    log_.info("stream: " + status);
}

void StreamSender::run(const std::stop_token& stop) {
    constexpr double kPollSeconds = 0.05;
    // A try that lasted this long was no quick refusal, so the next failure is tried again soon.
    constexpr double kLongTrySeconds = 5;
    // The encoder's threads inherit the low priority.
    lowerThreadPriority();
    setThreadName("portalvj-stream");
    for (BackOff backOff; !stop.stop_requested(); sleepUnlessStopped(kPollSeconds, stop)) {
        inbox_.collect();
        const double start = steadySeconds();
        if (!backOff.isDue(start)) continue;
        tryOnce(stop);
        if (steadySeconds() - start > kLongTrySeconds) backOff = {};
        backOff.failed(steadySeconds());
    }
    log_.info("stream: ended");
}

void StreamSender::tryOnce(const std::stop_token& stop) {
    StreamConnection connection(target_, stop);
    try {
        connection.open();
        isConnected_ = true;
        send(connection, stop);
    } catch (const std::exception& error) {
        if (!stop.stop_requested())
            say(fmt::format("{}: {}; trying again", target_.receiver, connection.explain(error)), true);
    }
    isConnected_ = false;
}

/// Returns when a stop is asked for, or when the frames' size changes.
void StreamSender::send(StreamConnection& connection, const std::stop_token& stop) {
    constexpr double kPollSeconds = 0.005;
    std::optional<Broadcast> broadcast;
    for (; !stop.stop_requested(); sleepSeconds(kPollSeconds)) {
        bool hasFrames = false;
        for (auto& item : inbox_.collect().items) {
            if (stop.stop_requested()) break;
            connection.allowTime();
            auto* frame = std::get_if<LentFrame>(&item);
            if (frame == nullptr) {
                if (broadcast) broadcast->hear(std::get<SoundBlock>(item));
                continue;
            }
            if (!broadcast) {
                broadcast.emplace(connection.container(), *frame);
                say(fmt::format("sending {} to {}", toText(frame->size), target_.receiver), false);
            }
            if (frame->size != broadcast->size()) return broadcast->finish();
            broadcast->send(std::move(*frame));
            hasFrames = true;
        }
        connection.allowTime();
        if (broadcast && !hasFrames) broadcast->keepGoing(steadySeconds());
    }
    connection.allowTime();
    if (broadcast) broadcast->finish();
}

}  // namespace pvj

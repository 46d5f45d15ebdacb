#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "base/threads/linger.hpp"
#include "picture/video_frame.hpp"

namespace pvj {

/// Keeps the newest frame of the PipeWire video source that has one name, on a thread of its own. It waits for that
/// source to appear, finds it again when it has gone, and never takes another. The source is linked only while frames
/// are being asked for. Any thread may call it.
class NodeReader {
public:
    explicit NodeReader(std::string name);

    struct State {
        std::shared_ptr<const VideoFrame> frame{};
        std::string problem{};  ///< Why there is no frame. Empty while the first is on its way.
    };
    State newest();
    /// The same, but it does not count as asking for a frame.
    std::string problem();
    /// Waits a few seconds at most. Throws Failure with the problem.
    std::shared_ptr<const VideoFrame> awaitFrame();

private:
    void follow(const std::stop_token& stop);
    void publish(State state);
    bool isInUse();

    std::string name_;
    std::mutex mutex_;
    std::condition_variable changed_;
    State state_;
    Linger use_;
    std::jthread thread_;
};

}  // namespace pvj

#pragma once

#include <atomic>
#include <thread>
#include <variant>

#include "base/log.hpp"
#include "base/threads/latest.hpp"
#include "base/threads/mailbox.hpp"
#include "input/sound_block.hpp"
#include "picture/lent_frame.hpp"
#include "venue/sending.hpp"

namespace pvj {

class StreamConnection;

inline constexpr int kStreamFramesASecond = 30;
/// Even, as H.264 needs it, and with no side longer than 1920.
Size streamSizeFor(Size canvas);

/// Encodes frames and sound and sends them over SRT, RTMP or RTMPS, on a thread of its own. When the receiver is not
/// there, goes away or takes nothing, it starts again. Any one thread may call it, and no call but the destructor
/// waits.
class StreamSender {
public:
    StreamSender(StreamTarget target, Log& log);

    /// Until it is, whatever is added is dropped.
    bool isConnected() const { return isConnected_; }
    void add(LentFrame frame) { inbox_.post(std::move(frame), 0); }
    void add(SoundBlock block);
    /// A line for people to read.
    std::string status() const { return status_.get(); }

private:
    void run(const std::stop_token& stop);
    void tryOnce(const std::stop_token& stop);
    void send(StreamConnection& connection, const std::stop_token& stop);
    void say(const std::string& status, bool isWarning);

    StreamTarget target_;
    Log& log_;
    std::atomic<bool> isConnected_ = false;
    Latest<std::string> status_;
    Mailbox<std::variant<LentFrame, SoundBlock>> inbox_;
    std::jthread thread_;
};

}  // namespace pvj

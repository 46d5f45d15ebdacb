#pragma once

#include "base/threads/latest.hpp"
#include "media/ffmpeg_messages.hpp"
#include "venue/sending.hpp"

namespace pvj {

/// Finds out why a connection failed. FFmpeg returns "Input/output error" for nearly every cause, and names the real
/// one only in its log. libsrt has a log of its own. Both can quote the stream's key, so neither is printed, and only
/// the lines that are known here are passed on. It hears FFmpeg on the thread that made it. One may live at a time.
class FailureReason {
public:
    explicit FailureReason(const StreamTarget& target);
    ~FailureReason();
    FailureReason(const FailureReason&) = delete;
    FailureReason& operator=(const FailureReason&) = delete;

    /// The first that was given since `forget`, in words for the performer. Empty if there was none.
    std::string get() const { return reason_.get(); }
    void forget() { reason_.set(""); }

private:
    void hearFfmpeg(const av::Message& message);
    /// On libsrt's threads.
    void hearSrt(std::string_view line);
    void note(const std::string& reason);

    const StreamTarget& target_;
    Latest<std::string> reason_;
    av::MessageListener listener_;
};

}  // namespace pvj

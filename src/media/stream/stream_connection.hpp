#pragma once

#include <stop_token>

#include "media/ffmpeg.hpp"
#include "media/stream/failure_reason.hpp"

namespace pvj {

/// One try at a connection to a stream's receiver. No call on its container waits for longer than it has been allowed.
/// When it closes, the receiver is told that the stream is over. One thread uses it.
class StreamConnection {
public:
    StreamConnection(const StreamTarget& target, std::stop_token stop);
    ~StreamConnection();
    StreamConnection(const StreamConnection&) = delete;
    StreamConnection& operator=(const StreamConnection&) = delete;

    /// Throws Failure.
    void open();
    AVFormatContext& container() { return *container_; }
    /// Starts the wait anew after which a receiver that takes nothing has gone. Once a stop is asked for, it is short.
    void allowTime();
    /// The cause of an error from `open` or from writing, for the performer. It never holds the key.
    std::string explain(const std::exception& error) const;

private:
    bool mustGiveUp();
    void setTlsOptions();

    const StreamTarget& target_;
    std::stop_token stop_;
    double allowedAt_ = 0;
    bool isOpen_ = false;
    bool hasTimedOut_ = false;
    FailureReason reason_;
    av::Dictionary options_;
    av::Container container_;
};

}  // namespace pvj

#pragma once

#include "media/muxer.hpp"
#include "media/stream/stream_sound.hpp"
#include "picture/lent_frame.hpp"

namespace pvj {

/// Encodes one unbroken stream, at the size of its first frame. Throws Failure.
///
/// Services want a constant bit rate and key frames at even times, whatever the show does. So each frame gets the
/// number of its moment, and the encoder fills every stretch of time with the same number of bits. Each whole second
/// starts with a key frame. If the show has no frame for that moment, or for long, the last picture is sent again.
class Broadcast {
public:
    Broadcast(AVFormatContext& container, const LentFrame& first);

    Size size() const { return size_; }
    void hear(const SoundBlock& block);
    void send(LentFrame frame);
    /// For when no frame is waiting. `now` is on the clock of `steadySeconds`.
    void keepGoing(double now);
    void finish() { muxer_.finish(); }

private:
    std::int64_t numberAt(double time) const;
    void repeatKeyFramesBefore(std::int64_t number);
    void encodeAs(std::int64_t number);

    Size size_;
    std::int64_t numberOfStart_;  ///< Counted from the clock's own start.
    std::int64_t lastNumber_ = -1;
    av::Frame picture_;
    av::Muxer muxer_;
    StreamSound sound_;
};

}  // namespace pvj

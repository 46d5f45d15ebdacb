#pragma once

#include <deque>

#include "media/clips/clip.hpp"
#include "picture/video_stream.hpp"

namespace pvj {

/// How many frames of that size one chunk may have. `backwardBytes` has to hold two chunks: the one that is being
/// shown, and the one that is being decoded.
std::size_t framesInChunk(std::size_t backwardBytes, std::size_t frameBytes);

/// Whether a chunk takes so long to decode that the one before it may run out. `framesDecoded` counts from a key frame.
inline bool isJerkyBackwards(std::size_t framesDecoded, std::size_t framesKept) {
    return framesDecoded > 2 * framesKept;
}

/// Finds a clip's frames from later to earlier. It belongs to one thread, and every call may block and throw Failure.
///
/// A decoder only goes forwards, from a key frame. So the reader decodes a *chunk*: from the key frame before the
/// wanted position up to that position. It keeps the last frames of that, as many as its memory allows, and gives them
/// out in reverse. Then it decodes the chunk before. Where key frames are further apart than a chunk, the frames after
/// a key frame are decoded several times. Where every frame is a key frame, a chunk is only a few frames. A span that
/// fits into one chunk's memory is kept whole, and is decoded only once however often it plays.
class BackwardReader {
public:
    /// A frame, and the positions in seconds between which it shows.
    struct Shown {
        std::shared_ptr<const VideoFrame> frame;
        double from = 0;
        double until = 0;
    };

    explicit BackwardReader(Clip& clip) : clip_(clip) {}

    void setMemory(std::size_t backwardBytes) { backwardBytes_ = backwardBytes; }
    /// For when another reader is about to move the clip.
    void interrupt() { chunk_.reset(); }
    /// Tells it how large the clip's frames are.
    void noteFrame(const VideoFrame& frame) { frameBytes_ = frame.byteCount(); }

    /// Decodes at most one frame. Returns the frame at that position once it has it.
    std::optional<Shown> stepTowards(double position, const ClipSpan& span);
    /// Whether a step towards that position would go on with the work done so far.
    bool leadsTo(double position) const;

    /// So many frames have to be waiting to be shown, to last while the next chunk is decoded.
    std::size_t framesToHoldReady(const ClipSpan& span) const;
    bool isJerky() const { return isJerkyBackwards(mostDecoded_, capacity()); }

private:
    /// Frames that follow each other, earliest first, and the positions that they cover.
    struct Stretch {
        std::deque<std::shared_ptr<const VideoFrame>> frames{};
        double from = 0;
        double until = 0;
    };
    struct Chunk {
        double target = 0;  ///< The position that it is decoded up to.
        Stretch stretch{};
        std::size_t decoded = 0;  ///< Frames, with those that were not kept.
    };

    std::size_t capacity() const;
    std::size_t framesIn(const ClipSpan& span) const;
    bool fitsWhole(const ClipSpan& span) const;
    std::optional<Shown> findKept(double position) const;
    Chunk startChunk(double position, const ClipSpan& span);
    /// Returns whether the chunk is complete.
    bool decodeInto(Chunk& chunk, const ClipSpan& span);
    void keep(Stretch stretch);

    Clip& clip_;
    std::size_t backwardBytes_ = StreamAllowance::kMostBackwardBytes;
    std::optional<std::size_t> frameBytes_;  ///< Unset until a frame has been decoded.
    Stretch kept_;
    std::optional<Chunk> chunk_;   ///< While one is being decoded.
    std::size_t mostDecoded_ = 0;  ///< Frames, for any one chunk of a span that does not fit whole.
};

}  // namespace pvj

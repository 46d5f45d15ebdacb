#pragma once

#include <atomic>
#include <deque>
#include <vector>

#include "gl/fence.hpp"

namespace pvj::gl {

/// Brings pixels back from the GPU, without waiting and without copying them. Each of its buffers is in turn filled by
/// the GPU, lent to a reader, and free again. Only the thread of its GL context calls it, but any thread may read and
/// release lent bytes. It must outlive the bytes that it has lent.
class Readback {
public:
    struct Request {
        int x = 0, y = 0;  ///< The bottom left corner, in pixels.
        Size size;
        GLenum format = GL_RGBA, type = GL_UNSIGNED_BYTE;
        std::size_t bytesPerPixel = 4;
        double time = 0;  ///< The caller's own stamp, which comes back with the pixels.
    };
    struct Result {
        Request request;
        /// Bottom row first, with no gaps. The buffer is free again once the last copy of this pointer has gone.
        std::shared_ptr<const std::uint8_t> bytes;
    };

    /// Buffers are made when they are first needed.
    explicit Readback(std::size_t maxBuffers) : maxBuffers_(maxBuffers) {}

    bool hasFreeBuffer() const;
    /// Whether the GPU still owes pixels.
    bool isReading() const { return !readings_.empty(); }
    /// Starts reading from the bound framebuffer. `hasFreeBuffer` must be true.
    void start(const Request& request);
    /// The pixels that have arrived since the last call, oldest first.
    std::vector<Result> collect();
    /// Drops the readings under way, and frees the buffers' memory. No bytes may be lent.
    void clear();

private:
    struct Slot {
        Buffer buffer;
        std::size_t byteCount = 0;
        bool isMapped = false;
        std::atomic<bool> isBusy = false;  ///< From `start` until the reader releases the bytes.
    };
    struct Reading {
        Slot* slot = nullptr;
        Request request;
        Fence done{};
    };
    static bool isFree(const Slot& slot) { return !slot.isBusy; }

    std::size_t maxBuffers_;
    std::deque<Slot> slots_;
    std::deque<Reading> readings_;
};

}  // namespace pvj::gl

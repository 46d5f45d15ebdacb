#pragma once

#include <atomic>
#include <deque>

#include "gl/fence.hpp"
#include "picture/lent_frame.hpp"

namespace pvj {

/// Brings frames back from the GPU without ever waiting. It has a few buffers. Each is in turn filled by the GPU, lent
/// to a reader on any thread, and free again. With none free, a frame is dropped. The engine's thread copies no pixel.
/// It must outlive the frames that it has lent.
class ReadbackRing {
public:
    struct Wish {
        Size size;  ///< The picture is fitted into this, on black.
        LentFrame::Order order = LentFrame::Order::Rgba;
        double time = 0;
    };

    /// Returns false if the frame was dropped.
    bool start(const gl::RenderTarget& source, const Wish& wish);
    /// Those that have arrived, oldest first.
    std::vector<LentFrame> collect();

private:
    struct Slot {
        gl::Buffer buffer;
        Size size;
        bool isMapped = false;
        std::atomic<bool> isBusy = false;  ///< From `start` until its reader lets go.
    };
    struct Reading {
        Slot* slot = nullptr;
        Wish wish;
        gl::Fence done{};
    };

    void copyUpright(const gl::RenderTarget& source, Size size);

    std::array<Slot, 4> slots_;
    std::deque<Reading> readings_;
    std::unique_ptr<gl::RenderTarget> upright_;
};

}  // namespace pvj

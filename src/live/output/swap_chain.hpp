#pragma once

#include "display/gl_window.hpp"
#include "live/output/frame_pacer.hpp"

namespace pvj {

/// Hands finished frames to a window, so that the wait for vsync falls in the same place in every frame. For the thread
/// on which the window's context is current.
class SwapChain {
public:
    explicit SwapChain(GlWindow& window) : window_(window) {}

    void present(Cadence cadence);
    /// Without waiting for vsync.
    void presentAtOnce() { swap(0); }

private:
    void swap(int refreshes);

    GlWindow& window_;
    int refreshesPerFrame_ = 1;
};

}  // namespace pvj

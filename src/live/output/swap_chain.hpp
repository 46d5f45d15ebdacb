#pragma once

#include "display/gl_window.hpp"
#include "live/output/vsync_guard.hpp"

namespace pvj {

/// Hands finished frames to a window, so that the wait for vsync falls in the same place in every frame. For the thread
/// on which the window's context is current.
class SwapChain {
public:
    explicit SwapChain(GlWindow& window) : window_(window) {}

    /// It waits for vsync where the VsyncGuard allows that.
    void present(Cadence cadence, bool isFullscreen);
    /// It waits for that many refreshes, however long they take.
    void presentAfter(int refreshes);
    /// Without waiting for vsync.
    void presentAtOnce() { swap(0); }

private:
    void swap(int refreshes);

    GlWindow& window_;
    VsyncGuard guard_;
    int refreshesPerFrame_ = 1;
};

}  // namespace pvj

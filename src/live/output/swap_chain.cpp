#include "live/output/swap_chain.hpp"

#include "base/time.hpp"
#include "display/vsync.hpp"
#include "gl/objects.hpp"

namespace pvj {

void SwapChain::swap(int refreshes) {
    if (std::exchange(refreshesPerFrame_, refreshes) != refreshes) setSwapInterval(refreshes);
    window_.binding().swapBuffers();
}

void SwapChain::present(Cadence cadence, bool isFullscreen) {
    const double start = steadySeconds();
    const int refreshes = guard_.refreshesToWait(start, cadence, isFullscreen);
    presentAfter(refreshes);
    if (refreshes > 0) guard_.noteWait(start, steadySeconds());
}

void SwapChain::presentAfter(int refreshes) {
    swap(refreshes);

    // Mesa does not wait in the swap, but when it next needs a buffer. Clearing one pixel takes that buffer now.
    // Otherwise the wait would come in the middle of the next frame, after its input was read and inside the GPU's
    // timer.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    // AMD's driver only queues those calls for a thread of its own. A call that returns a value waits for that thread.
    glCheckFramebufferStatus(GL_FRAMEBUFFER);
}

}  // namespace pvj

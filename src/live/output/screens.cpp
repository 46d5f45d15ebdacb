#include "live/output/screens.hpp"

#include "base/named.hpp"
#include "gl/fence.hpp"
#include "venue/outputs.hpp"

namespace pvj {

const OutputState& pacingOutput(const OutputStates& windows) {
    auto found = std::ranges::find_if(windows, &OutputState::isFullscreen);
    if (found == windows.end()) found = std::ranges::find_if(windows, &OutputState::isVisible);
    return found != windows.end() ? *found : windows.front();
}

// A hidden window keeps its size, so the canvas stays as it is while a projector is unplugged.
std::optional<Size> canvasSizeFor(const Venue& venue, const OutputStates& windows) {
    auto found = std::ranges::find_if(windows, &OutputState::hasMonitorsSize);
    if (found == windows.end()) found = std::ranges::find_if(windows, &OutputState::isVisible);
    const OutputState& measure = found != windows.end() ? *found : windows.front();
    const std::vector<VenueOutput> outputs = outputsOf(venue);
    const std::optional<std::size_t> index = indexNamed(outputs, measure.name);
    if (!index) return std::nullopt;
    return canvasSizeOf(venue, outputs[*index], measure.size);
}

Screens::~Screens() {
    while (!screens_.empty()) {
        GlWindow& window = *screens_.begin()->first;
        window.binding().makeCurrent();
        screens_.erase(&window);
    }
    home_.binding().makeCurrent();
}

// The pacing output goes first. The others then swap just after its vsync, which is as near as they get to showing the
// same frame at the same time. Fences keep the contexts in order on the GPU, so this thread waits for none of them.
void Screens::present(const FinishedCanvas& canvas, const ProjectorPass& pass, const OutputStates& windows,
                      Cadence cadence, bool testCard) {
    const gl::Fence canvasDrawn;
    glFlush();
    std::vector<gl::Fence> canvasRead;
    const OutputState& pacing = pacingOutput(windows);
    std::vector<const OutputState*> order{&pacing};
    for (const OutputState& output : windows) {
        if (&output != &pacing) order.push_back(&output);
    }
    for (const OutputState* next : order) {
        const OutputState& output = *next;
        const std::optional<std::size_t> index = pass.outputNamed(output.name);
        if (!output.isVisible || !index) continue;
        output.window->binding().makeCurrent();
        Screen& screen = screenOf(*output.window);
        canvasDrawn.holdLaterCommands();
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glBindVertexArray(screen.noAttributes.name());
        pass.draw(canvas, *index, output.size, testCard);
        canvasRead.emplace_back();
        if (&output == &pacing) {
            screen.swapChain.present(cadence, output.isFullscreen());
        } else {
            screen.swapChain.presentAtOnce();
        }
    }
    home_.binding().makeCurrent();
    for (const gl::Fence& read : canvasRead) read.holdLaterCommands();
}

}  // namespace pvj

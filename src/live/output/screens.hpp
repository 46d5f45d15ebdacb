#pragma once

#include "live/output/swap_chain.hpp"
#include "render/outputs/projector_pass.hpp"

namespace pvj {

/// An output's window as the main thread last saw it.
struct OutputState {
    std::string name{};
    GlWindow* window = nullptr;  ///< It outlives the engine.
    Size size{1, 1};
    bool isVisible = false;
    bool hasMonitorsSize = false;  ///< It is fullscreen, or was until it hid.
    double refreshRate = 60;
    double pixelDensity = 1;  ///< The monitor's real pixels for each of the window's.

    bool isFullscreen() const { return isVisible && hasMonitorsSize; }
};
using OutputStates = std::vector<OutputState>;

/// The one whose vsync sets the pace: the first that is fullscreen, or else the first that can be seen. There must be
/// at least one.
const OutputState& pacingOutput(const OutputStates& windows);
/// Unset for the moment in which the windows have not caught up with an edit of the venue.
std::optional<Size> canvasSizeFor(const Venue& venue, const OutputStates& windows);

/// Hands frames to the outputs' windows. Each has a GL context of its own, and the engine's thread visits them in turn.
/// Only one waits for vsync, since several would wait one after the other and miss frames. Engine thread only.
class Screens {
public:
    /// `home` is the window whose context the engine draws in. That is current before and after every call.
    explicit Screens(GlWindow& home) : home_(home) {}
    ~Screens();
    Screens(const Screens&) = delete;
    Screens& operator=(const Screens&) = delete;

    /// For after a call that threw.
    void returnHome() const { home_.binding().makeCurrent(); }
    bool isHome(const OutputState& output) const { return output.window == &home_; }
    /// What has been drawn straight into the home window.
    void presentHome(const OutputState& output, Cadence cadence) {
        screenOf(home_).swapChain.present(cadence, output.isFullscreen());
    }
    /// Draws each visible output from the canvas, and presents it.
    void present(const FinishedCanvas& canvas, const ProjectorPass& pass, const OutputStates& windows, Cadence cadence,
                 bool testCard);

private:
    struct Screen {
        explicit Screen(GlWindow& window) : swapChain(window) {}

        SwapChain swapChain;
        gl::VertexArray noAttributes;  ///< Contexts do not share these.
    };

    /// With that window's context current.
    Screen& screenOf(GlWindow& window) { return screens_.try_emplace(&window, window).first->second; }

    GlWindow& home_;
    std::map<GlWindow*, Screen> screens_;
};

}  // namespace pvj

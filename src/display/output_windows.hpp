#pragma once

#include <deque>

#include "display/output_window.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// What a window needs to know of its output.
struct WantedOutput {
    std::string name, monitor;
    Crop crop;  ///< It says where on the canvas the pointer is.
    bool operator==(const WantedOutput&) const = default;
};
std::vector<WantedOutput> wantedOutputsOf(const Venue& venue);
/// With a `windowSize` it is a window.
MonitorChoice firstChoiceOf(const WantedOutput& wanted, std::optional<Size> windowSize);

/// A window for each of the venue's outputs, each on a monitor of its own. Main thread only.
///
/// The engine draws into these windows from its own thread, so none is destroyed before the end. One that is no longer
/// wanted hides, until a later output takes it.
class OutputWindows {
public:
    struct Output {
        WantedOutput wanted;
        MonitorChoice choice;
        OutputWindow* window = nullptr;
    };

    /// With a `windowSize`, each is a window of that size until it is given another monitor. It leaves no GL context
    /// current.
    OutputWindows(Desktop& desktop, const std::vector<WantedOutput>& wanted, std::optional<Size> windowSize, Log& log);

    /// Returns whether it made a window, which takes the thread's GL context away.
    bool want(const std::vector<WantedOutput>& wanted);
    /// After each of the desktop's polls.
    void follow(double now);
    void hideAll();

    /// In the venue's order. Never empty.
    const std::vector<Output>& outputs() const { return outputs_; }
    /// Null for one that the engine has only just asked for.
    const OutputWindow* find(const std::string& name) const;
    /// The one that was made first. The engine draws in its GL context.
    GlWindow& first() { return windows_.front().window(); }
    /// Those that an output is fullscreen on.
    std::vector<Monitor> coveredMonitors() const;

private:
    bool isInUse(const OutputWindow& window) const;
    std::vector<MonitorChoice::Placement> place();

    Desktop& desktop_;
    Log& log_;
    std::optional<Size> windowSize_;
    std::deque<OutputWindow> windows_;
    std::vector<Output> outputs_;
};

}  // namespace pvj

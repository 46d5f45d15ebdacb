#pragma once

#include "display/output_windows.hpp"

namespace pvj {

/// The panel's window, and where it stands. It keeps out from under the outputs, and otherwise stays where the
/// performer has put it. Main thread only.
class PanelWindow {
public:
    /// Leaves its own GL context current.
    PanelWindow(Desktop& desktop, const OutputWindows& outputs);

    GlWindow& window() { return window_; }
    /// By which every length in the panel is multiplied.
    float scale() const { return scale_; }
    /// Call it often. False while it is closed or minimised.
    bool follow(double now);
    bool isInView() const { return !isClosed_ && isViewable_; }
    bool isClosed() const { return isClosed_; }
    void close();
    void reopen();

private:
    Monitor freeMonitor() const;
    ScreenRect placeOn(const Monitor& monitor) const;
    void makeWayForTheOutputs(const std::optional<ScreenRect>& place);

    Desktop& desktop_;
    const OutputWindows& outputs_;
    float scale_;
    GlWindow window_;
    std::vector<Monitor> seenMonitors_;
    std::vector<Monitor> seenCovered_;
    bool isClosed_ = false, isViewable_ = true;
    double checkedAt_ = 0, layoutChangedAt_ = 0;
};

}  // namespace pvj

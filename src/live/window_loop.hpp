#pragma once

#include "live/engine.hpp"
#include "panel/panel.hpp"

namespace pvj {

/// The main thread's part of `play`: monitors, window events and the panel. However long any of that takes, the engine
/// goes on drawing.
class WindowLoop {
public:
    struct Parts {
        Desktop& desktop;
        OutputWindow& output;
        EngineLink& engine;
        WindowLink& windows;
        const SourceProvider& provider;
        FileWatcher& watcher;
        Log& log;
    };

    /// `monitor` is the venue's, which the output has been placed by.
    WindowLoop(const Parts& parts, std::string monitor);

    void openPanel();
    /// Until a stop is asked for.
    void run();

private:
    void step(double now);
    void publishOutput();
    void handle(const WindowEvent& event);
    void quit();
    void save();
    void runShortcut(const WindowEvent& event);
    void pointAt(double x, double y);

    Parts parts_;
    std::string monitor_;
    std::unique_ptr<Panel> panel_;
    WindowLink::PanelCost panelCost_;
};

}  // namespace pvj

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
        OutputWindows& outputs;
        EngineLink& engine;
        WindowLink& windows;
        const SourceProvider& provider;
        FileWatcher& watcher;
        Log& log;
    };

    explicit WindowLoop(const Parts& parts);

    void openPanel(Panel::FirstPage page = Panel::FirstPage::Perform);
    /// Until a stop is asked for.
    void run();

private:
    void step(double now);
    void publishOutputs();
    void handle(const WindowEvent& event, const OutputWindows::Output& output);
    void quit();
    void save();
    void takeReplies();
    void runShortcut(const WindowEvent& event);
    void pointAt(double x, double y);

    Parts parts_;
    EngineClient engine_;
    bool hasAskedToSave_ = false;
    std::unique_ptr<Panel> panel_;
    WindowLink::PanelCost panelCost_;
};

}  // namespace pvj

#pragma once

#include <memory>

#include "base/threads/file_watcher.hpp"
#include "display/output_windows.hpp"
#include "picture/source_provider.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// The control panel. It draws from the engine's views and posts requests, so it never touches the show itself. It
/// draws nothing while it is closed or minimised. Main thread only, where its GL context stays current.
class Panel {
public:
    struct Parts {
        Desktop& desktop;
        const OutputWindows& outputs;
        EngineLink& engine;
        const SourceProvider& provider;
        FileWatcher& watcher;
        Log& log;
    };

    enum class FirstPage { Perform, Sets };

    Panel(const Parts& parts, FirstPage page);
    ~Panel();

    /// Returns the Ctrl shortcuts and function keys that are the program's to handle.
    std::vector<WindowEvent> takeInput(double now);
    /// Call it often. It draws about 30 frames a second. Returns the processor time of a draw, without the swap.
    std::optional<double> drawIfDue(double now);
    /// Neither closed nor minimised. The next two need that.
    bool isInView() const;
    /// It asks for a file if the set's own may not be written.
    void save();
    /// Ends the show, or asks first if work is unsaved. False if it is asking already: the performer then insists.
    bool askToQuit();

    /// After another window has been made on this thread.
    void takeContextBack();
    void close();
    void reopen();

private:
    /// It keeps ImGui's header from everything that includes this one.
    class Contents;
    std::unique_ptr<Contents> contents_;
};

/// Keys that belong to the program in every window, and cannot be bound.
inline bool isShortcut(const WindowEvent& event) {
    return event.type == WindowEvent::Type::Key && event.key.action == KeyEvent::Action::Press &&
           (event.withCtrl || event.key.name == "f12");
}

}  // namespace pvj

#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"

// Xlib's own names, so that this header need not bring its macros.
struct _XDisplay;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
union _XEvent;     // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)

namespace pvj {

/// The receiving side of XDND, version 5, by which a file manager drops files on a window. Main thread only.
///
/// The source announces itself and its types, and asks at each move whether a drop would be taken. After the drop, the
/// list of files is asked for as a selection, and arrives in a property of the window.
class X11FileDrops {
public:
    using WindowId = unsigned long;

    explicit X11FileDrops(_XDisplay* display) : display_(display) {}

    /// The window must have been made on this connection.
    void accept(WindowId window);
    /// Any event of the connection.
    void handle(const _XEvent& event);
    /// The local files and folders dropped since the last call.
    std::vector<Path> take(WindowId window);

private:
    unsigned long atom(const char* name) const;
    std::string readProperty(WindowId window, unsigned long property) const;
    bool offersFiles(const _XEvent& enter) const;
    void answer(const char* kind, WindowId window, long first, long second, long last) const;

    _XDisplay* display_;
    WindowId source_ = 0;
    bool hasFiles_ = false;
    std::map<WindowId, std::vector<Path>> dropped_;
};

}  // namespace pvj

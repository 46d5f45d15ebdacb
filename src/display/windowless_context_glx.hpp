#pragma once

// Xlib's macros break other headers, so only the files that end in _glx or _x11 include this, and they do it last.
#include <GL/glx.h>

namespace pvj {

/// An OpenGL 3.3 core context that draws to no window. SFML has such contexts too, but it asks Xorg for the desktop's
/// mode whenever it makes one. Xorg then probes every monitor, and shows no new frame meanwhile.
class WindowlessContext {
public:
    /// `sharesWith` may be null. Throws Failure with the cause.
    WindowlessContext(Display* display, GLXContext sharesWith);
    ~WindowlessContext();
    WindowlessContext(const WindowlessContext&) = delete;
    WindowlessContext& operator=(const WindowlessContext&) = delete;

    /// On the calling thread. Throws Failure.
    void makeCurrent() const;
    void release() const;

private:
    Display* display_;
    GLXContext context_ = nullptr;
    GLXPbuffer surface_ = 0;
};

}  // namespace pvj

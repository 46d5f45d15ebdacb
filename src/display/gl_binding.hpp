#pragma once

namespace pvj {

/// A GL context with its window. SFML switches between contexts under a lock that it also holds while it makes one,
/// as for a new window. Switching through this does not wait for that lock. SFML does not learn of the switch, so a
/// thread must switch back before it asks SFML for anything.
class GlBinding {
public:
    /// The calling thread's.
    static GlBinding current();

    void makeCurrent() const;
    void swapBuffers() const;

private:
    void* display_ = nullptr;
    unsigned long window_ = 0;
    void* context_ = nullptr;
};

}  // namespace pvj

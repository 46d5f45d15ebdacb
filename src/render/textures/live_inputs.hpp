#pragma once

#include <map>
#include <vector>

#include "base/threads/linger.hpp"
#include "picture/picture_loader.hpp"

namespace pvj {

/// Decides which cameras and other live sources are open: those that something on show has needed a moment ago. Times
/// are in seconds. It belongs to the thread that owns the show.
class LiveInputs {
public:
    /// Whether a request for that live source may go on to whatever opens it.
    bool admits(const SourceSpec& source, PictureLoader::Need need, double now);
    /// Once a frame. Returns the sources that have closed since the last call.
    std::vector<SourceSpec> takeClosed(double now);
    /// Each name once.
    std::vector<std::string> openNames() const;

private:
    std::map<SourceSpec, Linger> open_;
};

}  // namespace pvj

#pragma once

#include <set>

#include "base/log.hpp"
#include "picture/picture.hpp"

namespace pvj {

/// Runs this program again with the same arguments, and restarts it when it crashes or its frames stop.
/// Returns the exit status.
int supervise(Log& log);

/// The show's line to its supervisor. Without one, it says nothing. It is also the show's picture source: it tells
/// the supervisor which files are being read, and refuses those that were being read in two crashes.
class SupervisedSource : public PictureSource {
public:
    explicit SupervisedSource(const PictureSource& inner);

    static bool hasSupervisor();
    /// Once a frame.
    void heartbeat(double now);

    Picture decode(const std::string& path, std::size_t maxPixels) const override;
    double probe(const std::string& path) const override { return inner_.probe(path); }
    Revision revision(const std::string& path) const override { return inner_.revision(path); }
    std::unique_ptr<VideoStream> play(const std::string& path, double seconds) const override;

private:
    const PictureSource& inner_;
    int pipe_ = -1;
    double lastBeat_ = 0;
    std::set<std::string> banned_;
};

}  // namespace pvj

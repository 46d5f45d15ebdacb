#pragma once

#include "base/threads/background_object.hpp"
#include "remote/remote.hpp"

namespace pvj {

/// Opens and closes the server for phones on a worker, as the performer's switch and the venue's OSC port say. No call
/// waits. Engine thread only.
class LiveRemote {
public:
    /// With `printsLink`, each new address of the page goes to standard output with its QR code. The address holds the
    /// key, so it never goes to the log.
    LiveRemote(const Remote::Parts& parts, bool printsLink);

    /// Once a frame.
    void follow(const Sending& sending, const OscSettings& osc, double now);
    bool isListening();
    RemoteStatus status();

private:
    /// Runs on the worker.
    void lookAtNetwork(const Remote::Access& access);

    Remote::Parts parts_;
    bool printsLink_;
    Remote::Access wanted_;
    std::optional<Remote::Access> given_;  ///< What the open server has been told.
    double lookedAt_ = 0;
    Latest<std::vector<std::uint32_t>> hosts_;
    std::string printedLink_;  ///< The worker's.
    BackgroundObject<Remote> remote_;
    WorkerPool worker_;
};

}  // namespace pvj

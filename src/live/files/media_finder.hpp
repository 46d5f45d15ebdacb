#pragma once

#include "live/files/disk.hpp"
#include "session/request.hpp"

namespace pvj {

/// Turns a file, folder or look that the performer has chosen into an edit, once a worker has read it. Engine
/// thread only.
class MediaFinder {
public:
    /// The look that an edit is meant for, wherever that stands by the time that it is ready.
    struct Destination {
        Path set;
        Side side = Side::Live;
        std::int64_t swaps = 0;  ///< The show's, when `side` held.
    };
    struct Found {
        ShowEdit edit;
        Destination destination;
    };

    explicit MediaFinder(Disk& disk) : log_(disk.log), finders_(disk.log, disk.mode) {}

    void find(const request::AddLayerOf& wanted, const Destination& destination);
    void find(const request::AddPicturesOf& wanted, const Destination& destination);
    void find(const request::AddShippedLook& wanted, const Destination& destination);
    /// Once a frame.
    std::vector<Found> takeFound() { return found_.collect().items; }

private:
    /// On a worker. Throws Failure if there are none, or too many.
    std::vector<std::string> filesOf(const Path& fileOrFolder) const;

    Log& log_;
    Mailbox<Found> found_{0};
    WorkerPool finders_;
};

}  // namespace pvj

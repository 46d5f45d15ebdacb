#pragma once

#include "formats/set/media_files.hpp"
#include "live/files/disk.hpp"
#include "session/request.hpp"
#include "session/set_session.hpp"

namespace pvj {

/// Turns a file, folder or look that the performer has chosen into an edit, once a worker has read it. Engine
/// thread only.
class MediaFinder {
public:
    struct Destination {
        DeckId deck = 0;
        Asker asker;
    };
    struct Found {
        Destination destination;
        std::optional<ShowEdit> edit{};
        std::string problem{};  ///< Why there is no edit.
    };

    explicit MediaFinder(Disk& disk) : log_(disk.log), finders_(disk.log, disk.mode) {}

    void find(const request::AddLayerOf& wanted, const Destination& destination);
    void find(const request::AddPicturesOf& wanted, const Destination& destination);
    void find(const request::AddShippedLook& wanted, const Destination& destination);
    void find(const request::AddActOf& wanted, const Destination& destination);
    void find(const request::ShowInLayerOf& wanted, const Destination& destination);
    /// `set` is that of the deck.
    void find(const request::AddToPlaylistOf& wanted, const Set& set, const Destination& destination);
    void find(const request::FindLostFiles& wanted, const Shared<Set>& set, const Destination& destination);
    /// Once a frame.
    std::vector<Found> takeFound() { return found_.collect().items; }

private:
    /// `read` runs on a worker, and may throw Failure.
    void post(const Path& queue, const Destination& destination, std::function<ShowEdit()> read);
    /// On a worker. Throws Failure if there are none, or too many.
    std::vector<std::string> filesOf(const Path& fileOrFolder, Subfolders subfolders = Subfolders::No) const;

    /// The same for several.
    ChosenMedia mediaOf(const std::vector<Path>& filesOrFolders, Subfolders subfolders = Subfolders::No) const;

    Log& log_;
    Mailbox<Found> found_{0};
    WorkerPool finders_;
};

}  // namespace pvj

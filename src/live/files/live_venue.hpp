#pragma once

#include "base/threads/latest.hpp"
#include "formats/venue/venue_file.hpp"
#include "live/files/disk.hpp"
#include "live/play_options.hpp"
#include "session/history.hpp"
#include "session/reply.hpp"
#include "session/request.hpp"
#include "venue/venue_keys.hpp"

namespace pvj {

/// The venue that is in force: the file as written, then the panel's adjustments, then the command line. It follows
/// both files and saves the adjustments. The panel's choice of `lan` outranks them all, and is not saved. Engine thread
/// only.
class LiveVenue {
public:
    /// Throws UsageError for an option that is wrong.
    LiveVenue(const PlayOptions& options, const VenueFiles& files, std::optional<bool> lanInPanel, History& history,
              Replies& replies, Disk& disk);

    /// For a start by hand. With an empty path it is the venue that was last chosen. Damaged adjustments are set aside.
    /// It waits for the disk, and throws Failure.
    static VenueFiles loadAtStart(const Path& file, Log& log);

    const Venue& venue() const { return inForce_; }
    const VenueFiles& files() const { return files_; }
    /// Changes the keys that differ between the two, and saves them. That is an undo step.
    void adjust(const request::AdjustVenue& wanted);
    /// The same. Throws Refusal if there is no such output.
    void warp(const request::Warp& wanted);
    /// Each of the next three is answered once a worker has done it. Putting another venue in force is an undo step.
    void choose(const request::ChooseVenue& wanted, const Asker& asker);
    void saveAs(const request::SaveVenueAs& wanted, const Asker& asker);
    void remove(const request::RemoveVenue& wanted, const Asker& asker);
    /// The one from the command line, and the named ones.
    std::vector<Path> choices() const;

    void allowNetwork(bool isOn);
    std::optional<bool> lanInPanel() const { return lanInPanel_; }
    /// Once a frame.
    void followFiles();

private:
    struct Reading {
        VenueFiles files;
        Saver::Ticket savedBefore = 0;
    };

    /// What has come of a request for another venue.
    struct Choice {
        std::optional<Asker> asker{};  ///< Unset for an undo or a redo.
        std::optional<VenueFiles> files{};
        std::string problem{};
    };

    /// One undo step.
    struct Gesture {
        request::AdjustVenue whole;

        /// The numbers of its own gesture and of those just before it, which may still go on beside it.
        std::deque<double> numbers{};
        std::uint64_t historyChanges = 0;  ///< Just after it was added.
    };

    void adjustAsStep(const request::AdjustVenue& wanted, const std::string& stepName);
    void adjust(const Venue& before, const Venue& after);
    void putInForce();
    void use(const VenueFiles& files);
    void take(Reading reading);
    /// `work` and `findFile` run on the worker, and may throw Failure. `work` returns the venue to put in force, if
    /// any.
    void postChoice(std::optional<Asker> asker, std::function<std::optional<VenueFiles>()> work);
    void load(std::optional<Asker> asker, std::function<Path()> findFile);
    void take(const Choice& choice);
    void watchFiles();
    std::string saveKey() const;

    Path fileOfOption_;
    Replies& replies_;
    Disk& disk_;
    History& history_;
    std::shared_ptr<Gesture> lastGesture_;
    VenueOptions options_;
    VenueFiles files_;
    std::optional<bool> lanInPanel_;
    Venue inForce_;
    std::map<const VenueKey*, Saver::Ticket> adjustedAt_;
    FileWatcher::Watch watch_;
    Mailbox<Reading> readings_{0};
    Mailbox<Choice> choices_{0};
    Latest<std::vector<Path>> named_;
    WorkerPool reader_;
};

}  // namespace pvj

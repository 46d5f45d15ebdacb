#pragma once

#include "live/clips_at_hand.hpp"
#include "live/controls.hpp"
#include "live/files/live_venue.hpp"
#include "live/files/media_finder.hpp"
#include "live/files/recorder.hpp"
#include "live/files/set_keeper.hpp"
#include "live/key_lock.hpp"
#include "live/start.hpp"

namespace pvj {

/// A show with its controls and its files: all of `play` but the devices, the windows and the pixels. It passes each
/// request to the part that it is for, and records what reaches the show. Time is always an argument, so a whole night
/// can run on a fake clock. Engine thread only.
class Performance : public CommandSink {
public:
    Performance(const PlayOptions& options, const Start& start, Disk& disk);

    // A frame is these calls, in this order.
    /// Takes in the files that have been read since the last frame.
    void followFiles(PictureLoader& loader, double outputAspect);
    void handle(const ShowRequest& request, const Asker& asker, double now);
    void handle(const InputEvent& event, double now);
    /// After a flood, since a lost message may have been a release.
    void releaseControls(double now) { controls_.releaseAll(now); }
    void finishInput(double now) {
        controls_.finishInput(now);
        now_ = now;
    }
    const FramePlan& advance(const FrameInput& input, PictureLoader& loader);
    Outbox takeOutput(double now) { return controls_.takeOutput(now); }
    Replies& replies() { return replies_; }

    void apply(const Command& command) override;
    void report(GlobalKey key, double value) { session_.report(key, value); }
    /// Ends the take, keeps unsaved work as a draft, and returns what switches the controllers' lights off.
    Outbox finish();
    /// Whether a draft has yet to reach the disk.
    bool isKeepingDraft() const { return keeper_.drafts().isWriting(); }

    const Show& show() const { return session_.show(); }
    const SetSession& session() const { return session_; }
    const Patchbay& patchbay() const { return controls_.controller().patchbay(); }
    const Venue& venue() const { return venue_.venue(); }
    const Sending& sending() const { return sending_; }
    /// Rises whenever the bindings change.
    int controlsGeneration() const { return controls_.generation(); }
    /// The deck that a client means. A cue that is off stands for the live deck.
    Side deckOf(const Asker& asker) const;
    /// What may be launched at any moment, the most likely first.
    std::vector<ClipAtHand> clipsAtHand() { return clipsAtHand_.list(show(), patchbay(), controlsGeneration()); }
    ShowView view(const Asker& asker = {});
    Snapshot snapshot() const;

private:
    /// Throws Failure for a request that is refused.
    void carryOut(const ShowRequest& request, const Asker& asker, double now);
    void setValue(const request::SetValue& wanted, const Asker& asker);
    void moveInHistory(History::Direction direction, Side side);
    void edit(const ShowEdit& change, Side side, double now);

    void takeFound(const MediaFinder::Found& found);
    void record(std::shared_ptr<TakeFile> file);
    void recordNewState();
    void serveRemote(bool isOn);
    void noteMark(const Command& command);
    void storeScene(const request::StoreScene& wanted, Side side);

    Disk& disk_;
    History history_;
    Replies replies_;
    SetSession session_;
    SetKeeper keeper_;
    Controls controls_;
    KeyLock keyLock_;
    LiveVenue venue_;
    MediaFinder mediaFinder_;
    ClipsAtHand clipsAtHand_;
    std::optional<Recorder> recorder_;
    int recordedGeneration_ = 0;
    double now_ = 0;  ///< As of this frame's input.
    std::vector<std::string> overrides_;
    std::string crashStateName_;
    Sending sending_;
    bool isRemoteOnInPanel_ = false;
};

}  // namespace pvj

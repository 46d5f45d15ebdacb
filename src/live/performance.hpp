#pragma once

#include "control/controller.hpp"
#include "devices/audio/audio_input.hpp"
#include "devices/midi/midi_hub.hpp"
#include "formats/venue_file.hpp"
#include "live/file_watcher.hpp"
#include "live/loading.hpp"
#include "live/recorder.hpp"
#include "live/saved_state.hpp"
#include "live/tempo_sources.hpp"
#include "session/set_session.hpp"

namespace pvj {

/// A show with the devices that play it: all of `play` but the windows and pixels. Frame thread only.
class Performance : public CommandSink {
public:
    /// Throws Failure or UsageError.
    Performance(const PlayOptions& options, Log& log);
    ~Performance() override;
    Performance(const Performance&) = delete;
    Performance& operator=(const Performance&) = delete;

    /// Takes all waiting input, moves the show on, and answers the controllers.
    const FramePlan& advance(double now, FrameInput input, PictureLoader& loader);
    void apply(const Command& command) override;
    /// For a clean exit: the next start is from the file.
    void finish() { state_.discard(); }
    InputMailbox& inputs() { return inputs_; }

    /// From any thread: runs `task` on the frame thread, before the next frame's input.
    void later(std::function<void()> task) { tasks_.post(std::move(task), 0); }
    /// For what touches the disk. A waiting job of the same name is replaced.
    void inBackground(const std::string& name, std::function<void()> job) { worker_.post(name, std::move(job)); }
    /// For anything that replaces the show. Takes effect before the next frame.
    void changeSession(std::function<void(SetSession&)> change);
    void open(const Path& set);
    void adjust(const Venue& venue);
    /// Starts a take in that file, or with an empty path ends the one that is running.
    void record(const Path& file);
    Path recording() const { return recorder_ ? recorder_->file() : Path(); }
    void listenToAudio() { audioWanted_ = true; }

    SetSession& session() { return session_; }
    const SetSession& session() const { return session_; }
    Controller& controller() { return controller_; }
    const Controller& controller() const { return controller_; }
    ControlContext stage(double now) { return {session_.show().store(), *this, now}; }
    /// With what the command line overrides.
    const Venue& venue() const { return venue_; }
    std::string tempoStatus() const { return tempo_.status(); }
    std::string oscStatus() const {
        return osc_ && osc_->listening() ? oscStatus_ : "The OSC port is taken; trying again.";
    }
    std::string audioStatus() const;

private:
    void useVenue(const VenueFiles& files);
    void connectShow();
    void recover();
    void watchFiles();
    /// On the watcher's thread.
    void reloadSet();
    void takeInput(double now);
    void saveScenes();
    void send(Outbox outbox);

    PlayOptions options_;
    Log& log_;
    VenueFiles venueFiles_;
    Venue venue_;
    SetSession session_;
    SavedState state_;
    std::vector<Mapping> mappings_, openingMappings_;
    Controller controller_;
    InputMailbox inputs_{kInputCapacity};
    Mailbox<std::function<void()>> tasks_{0};
    std::size_t dropped_ = 0;
    int savedScenes_ = 0;
    bool audioWanted_ = false;
    std::string oscStatus_;
    std::unique_ptr<OscPort> osc_;
    std::unique_ptr<MidiHub> midi_;
    std::unique_ptr<AudioInput> audio_;
    std::unique_ptr<Recorder> recorder_;
    TempoSources tempo_;
    std::mutex watchedMutex_;
    Path watchedSet_;
    // Last, so that their threads end before what they use goes.
    std::unique_ptr<FileWatcher> setWatcher_, venueWatcher_;
    Worker worker_;
};

}  // namespace pvj

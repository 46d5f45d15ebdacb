#pragma once

#include "live/files/drafts.hpp"
#include "live/files/learned_file.hpp"
#include "live/files/live_venue.hpp"
#include "live/files/media_finder.hpp"
#include "live/files/playlist_folders.hpp"
#include "live/files/recorder.hpp"
#include "live/files/set_files.hpp"
#include "live/files/set_saver.hpp"
#include "live/files/shader_header_files.hpp"
#include "live/files/stored_scenes.hpp"
#include "live/start.hpp"
#include "session/request.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// A show with its controls and its files: all of `play` but the devices, the windows and the pixels. Each part owns
/// its own state, and this class only passes things between them. Time is always an argument, so a whole night can run
/// on a fake clock. Engine thread only.
class Performance : public CommandSink {
public:
    Performance(const PlayOptions& options, const Start& start, Disk& disk);

    // A frame is these calls, in this order.
    /// Takes in the files that have been read since the last frame.
    void followFiles(PictureLoader& loader, double outputAspect);
    void handle(const ShowRequest& request, double now);
    void handle(const InputEvent& event, double now);
    /// After a flood, since a lost message may have been a release.
    void releaseControls(double now) { controller_.releaseAll(context(now)); }
    void finishInput(double now);
    const FramePlan& advance(const FrameInput& input, PictureLoader& loader);
    Outbox takeOutput(double now) { return controller_.takeOutput(show(), now); }

    void apply(const Command& command) override { apply(command, false); }
    void report(GlobalKey key, double value) { session_.report(key, value); }
    /// Ends the take, keeps unsaved work as a draft, and returns what switches the controllers' lights off.
    Outbox finish();

    const Show& show() const { return session_.show(); }
    const SetSession& session() const { return session_; }
    const Patchbay& patchbay() const { return controller_.patchbay(); }
    const Venue& venue() const { return venue_.venue(); }
    const Sending& sending() const { return sending_; }
    /// Rises whenever the show is replaced or the bindings change.
    int controlsGeneration() const { return session_.generation() + bindingChanges_; }
    ShowView view() const;
    Snapshot snapshot() const;

private:
    /// A set that has been read, and waits for its first pictures while the old one plays on.
    struct Opening {
        LoadedSet loaded;
        Show trial;  ///< It stays at time 0, and only asks for pictures.
    };
    /// What becomes of held buttons when a look is replaced.
    enum class Buttons { LetGo, StayHeld };

    ControlContext context(double now) { return {.show = show(), .sink = *this, .now = now}; }
    void apply(const Command& command, bool isUndoStep);
    void changeShow(const std::function<void()>& change, Buttons buttons = Buttons::LetGo);
    void shareScenes();
    void followStructures();
    void followSwap();
    void useBindings(const Shared<std::vector<Mapping>>& mappings, const Mapping& learned);
    void reload(LoadedSet loaded);
    void continueOpening(PictureLoader& loader, double outputAspect);
    void takeSaved(const SavedSet& saved);
    void takeFound(const MediaFinder::Found& found);
    void edit(const ShowEdit& change, Side side, double now);
    void showTitle(const std::string& text, double now);
    void save(const Path& file, SetSaver::Replacing replacing);
    void keepDraft(Side side);
    void saveChangedScenes();
    void record(std::shared_ptr<TakeFile> file);

    Disk& disk_;
    SetSession session_;
    Controller controller_;
    int bindingChanges_ = 0;
    Shared<std::vector<Mapping>> cueMappings_;  ///< Those of the cue's set, while that is another one.
    std::optional<Opening> opening_;
    bool opensInCue_ = false;
    std::int64_t swapsAtOpening_ = 0;
    std::optional<Recorder> recorder_;
    std::vector<std::string> overrides_;
    std::string crashStateName_;
    Sending sending_;

    SetFiles setFiles_;
    SetSaver setSaver_;
    Drafts drafts_;
    PlaylistFolders folders_;
    ShaderHeaderFiles shaderHeaders_;
    StoredScenes storedScenes_;
    LearnedFile learnedFile_;
    LiveVenue venue_;
    MediaFinder mediaFinder_;
};

}  // namespace pvj

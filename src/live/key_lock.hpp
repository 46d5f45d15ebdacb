#pragma once

#include "control/typing_watch.hpp"
#include "session/set_session.hpp"

namespace pvj {

/// Keeps a name that is typed outside a field from playing the show. Engine thread only.
///
/// Each key acts at once, since a key alone must not be late. So at the first key of a run the show is marked, and all
/// commands but those of the run are noted. If the run turns out to be typing, the show goes back to the mark, gets the
/// noted commands again, and moves on by the time that has passed.
class KeyLock {
public:
    KeyLock(SetSession& session, Log& log) : session_(session), log_(log) {}

    /// Calls `play` unless the key is locked out.
    void handle(const KeyEvent& key, const std::function<void()>& play);
    /// For every command, before the show gets it.
    void notice(const Command& command);
    /// For a command that has changed the set, after which there is no way back.
    void forgetRun() { run_.reset(); }
    /// After a frame's commands, and before the show advances.
    void followFrame(const FrameInput& input, PictureLoader& loader, double now);

private:
    struct NotedCommand {
        std::string address;
        Command command;
        bool isWork = false;  ///< It may have made the set unsaved.
    };

    struct Run {
        std::shared_ptr<const SetSession::Mark> mark;
        std::vector<NotedCommand> others{};
        double seconds = 0;  ///< That the show has advanced since the mark.
        bool isTyping = false;
    };

    void takeBack(const Run& run, FrameInput input, PictureLoader& loader);

    SetSession& session_;
    Log& log_;
    TypingWatch watch_;
    std::optional<Run> run_;
    bool isPlayingRun_ = false;  ///< The commands that come now are those of a key of the run.
};

}  // namespace pvj

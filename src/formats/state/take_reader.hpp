#pragma once

#include <fstream>
#include <functional>

#include "formats/legacy/old_take.hpp"
#include "formats/state/take_index.hpp"
#include "formats/state/take_shaders.hpp"
#include "formats/state/take_writer.hpp"
#include "show/show.hpp"

namespace pvj {

/// Plays a take of any version into a show, a frame at a time. take_writer.hpp gives the format.
///
/// Damage before the first frame throws Failure, with the line. Later damage ends the take there, with a warning, so
/// that what was recorded can still be rendered.
class TakeReader {
public:
    struct Listener {
        /// Hears of what a replay will lack, such as pictures that have moved.
        std::function<void(const std::string&)> warn = [](const std::string&) {};
        /// Just before `next` takes the place of `before`.
        std::function<void(const Show& before, Show& next)> onNewShow = [](const Show&, Show&) {};
        /// This version runs from the next frame on. The constructor already gives the first version of each shader.
        std::function<void(const ShaderVersion&)> onShader = [](const ShaderVersion&) {};
    };

    explicit TakeReader(const Path& file) : TakeReader(file, Listener{}) {}
    TakeReader(const Path& file, Listener listener);

    /// Before the first `next`: goes to the last state that is not after that moment. Returns its time in seconds.
    double jumpTowards(double seconds, const TakeIndex& index);

    /// Applies the next frame's commands to `show`, which a state replaces, and returns the frame. Nothing at the end.
    /// The frame's pilot belongs to this reader.
    std::optional<FrameInput> next(Show& show);
    /// The pictures that were not ready in that frame. Give the show a ReplayLoader with them.
    const MissingPictures& missingPictures() const { return skipsFirstWait_ ? none_ : missing_; }
    /// In seconds. Reads the whole file once.
    double length() const;

private:
    /// Gives each decision once, since a replay may split a recorded frame in two.
    struct RecordedPilot : Pilot {
        Decision decide(const Frame& /*frame*/) override { return std::exchange(next, {}); }
        Decision next;
    };

    bool readLine(std::string& line);
    /// Without the letter and the space at its start.
    std::string contentAt(std::int64_t place);
    std::optional<FrameInput> readUpToFrame(Show& show);
    /// For a take that has the loudness in place of the passage.
    void hearByLoudness(const std::optional<legacy::Loudness>& loudness, const Show& show, FrameInput& input);
    void readSet(std::string_view content);
    void useState(const ShowState& state, Show& show);
    void useShader(const ShaderVersion& version);
    void countFrame(const FrameInput& input);
    void warnOfLostFiles(const Set& set) const;
    std::string place() const;

    Path file_;
    Listener listener_;
    std::ifstream stream_;
    std::int64_t lineNumber_ = 0;
    StateSets sets_, comingSets_;
    RecordedPilot pilot_;
    std::optional<legacy::OldTake> oldTake_;  ///< For a take of version 1 or 2.
    legacy::OldListener oldListener_;
    MissingPictures missing_, none_;
    TakeShaders shaders_;
    bool hasState_ = false, hasFrame_ = false, hasEnded_ = false;
    double seconds_ = 0;
    /// A take that starts with the program leaves out the moment in which the first pictures were still loading.
    bool skipsFirstWait_ = false;
};

/// Holds back the pictures that were not ready when the take was recorded, so that fades start when they did.
class ReplayLoader : public PictureLoader {
public:
    ReplayLoader(PictureLoader& inner, const MissingPictures& missing) : inner_(inner), missing_(missing) {}

    PictureStatus request(const SourceSpec& source, Need need) override {
        const auto found = missing_.find(source);
        return found == missing_.end() ? inner_.request(source, need) : PictureStatus{.state = found->second};
    }

private:
    PictureLoader& inner_;
    const MissingPictures& missing_;
};

}  // namespace pvj

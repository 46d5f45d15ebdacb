#pragma once

#include "audio/analyzer.hpp"
#include "audio/whole_song.hpp"
#include "media/soundtrack.hpp"
#include "offline/offline_renderer.hpp"

namespace pvj {

/// Moves an offline show through time: by itself, to a soundtrack, or along a take.
class Timeline {
public:
    struct Sources {
        Path take{}, audio{};                  ///< Each may be empty.
        std::vector<std::string> overrides{};  ///< As --set gives them.
        std::vector<Setting> written{};        ///< The values that the set's file gives.
        double firstSeconds = 0;               ///< Nothing before this moment will be drawn.
        std::optional<double>
            audioStart{};  ///< The moment of the sound that is heard then. Unset, it is the same moment.
        const TakeIndex* index = nullptr;                          ///< Of the take, if the caller has it already.
        bool hearsAsLive = false;                                  ///< Otherwise it hears the whole of the sound first.
        std::function<bool()> isCancelled = [] { return false; };  ///< Asked during long work, which then stops early.
    };

    /// Throws Failure or UsageError.
    Timeline(Sources sources, OfflineRenderer& renderer, Log& log);

    /// From that moment to the end of the take, or without one, of the soundtrack. Throws Failure if nothing is left.
    double secondsAfter(double seconds) const;
    /// Goes to just before that moment without drawing, frame by frame if there is a take, a sound or an autopilot to
    /// follow.
    void skipTo(double seconds, double framesASecond);
    void drawAt(double seconds) { renderer_.draw(moveTo(seconds)); }
    double time() const { return time_; }
    /// The soundtrack from the last frame's time up to `seconds`, which the modulators hear in the next.
    std::vector<float> soundUntil(double seconds);

private:
    [[noreturn]] void refuseTime(double length) const;
    void keepOverrides(const Show& before, Show& next) const;
    void keepShapeOfCanvas(const Show& before, Show& next) const;
    void jumpInTake();
    void followSoundtrack();
    bool followsAudio() const;
    void hearWholeSong();
    Heard heardAt(double seconds) const;
    /// The moment of the show up to which the sound has been read.
    double soundSeconds() const { return static_cast<double>(samplesRead_) / kSoundtrackRate - soundAhead_; }
    void readTakeFrame();
    FrameInput moveTo(double seconds);

    Sources sources_;
    OfflineRenderer& renderer_;
    std::vector<Setting> overrides_;
    std::optional<TakeReader> take_;
    std::optional<FrameInput> takeFrame_;  ///< What is left of the recorded frame that the show is in.
    std::optional<Soundtrack> sound_;
    Analyzer analyzer_{kSoundtrackRate};
    std::optional<MusicListener> listener_;  ///< While it hears as live.
    std::optional<WholeSong> wholeSong_;     ///< Otherwise.
    std::int64_t samplesRead_ = 0;
    double soundAhead_ = 0;  ///< Seconds by which the sound is further on than the show.
    double time_ = 0;
};

}  // namespace pvj

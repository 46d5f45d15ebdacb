#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace pvj {

/// Seconds on the clock that stamps every event and every frame.
double steadySeconds();
/// Processor time that the calling thread has used.
double threadSeconds();
void sleepSeconds(double seconds);
void sleepUnlessStopped(double seconds, const std::stop_token& stop);

/// Where the music is. `beat` counts from 0, and a bar starts at every multiple of `beatsPerBar`.
struct MusicalTime {
    double beat = 0;
    double bpm = 120;
    double beatsPerBar = 4;
    double stride = 0;  ///< Beats that passed in this frame. A jump in the song does not count.
    /// The beats by which a show joins its source in its very first frame, before anything has been seen. 0 in later
    /// ones.
    double headStart = 0;
    bool operator==(const MusicalTime&) const = default;
};

/// What an outside clock says about this moment.
struct BeatReading {
    double bpm = 120;
    std::optional<double> beat{};  ///< Unset while its transport is stopped.
    double beatsPerBar = 4;
    /// It was known before the show began, so the show starts on it and need not catch up.
    bool isKnownAhead = false;
    bool operator==(const BeatReading&) const = default;
};

enum class TimeUnit { Seconds, Beats, Bars };

struct Duration {
    double amount = 0;
    TimeUnit unit = TimeUnit::Seconds;

    double seconds(const MusicalTime& music) const;
    double beats(const MusicalTime& music) const;
    bool operator==(const Duration&) const = default;
};

/// Beats since a multiple of `grid`, if the frame that ends at `music` passed one.
std::optional<double> beatsSinceGrid(const MusicalTime& music, double grid);
/// Where something that takes `length` has got to, from 0 to 1, after a frame of so many seconds.
double progressAfter(double progress, Duration length, double seconds, const MusicalTime& music);

/// Reads "500ms", "8s", "2min", "4 beats", "1/2 beat", "8 bars". Zero needs no unit.
std::optional<Duration> parseDuration(std::string_view text);
std::string toText(const Duration& duration);

}  // namespace pvj

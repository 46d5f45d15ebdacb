#pragma once

namespace pvj {

/// The part of a clip that plays, round and round. All numbers are in seconds. A camera has them at 0.
///
/// A *position* is a place in the clip. A *time* always grows as the clip plays, whichever way that is. It counts on
/// through the laps, and each lap counts for the whole duration: 1.5 s into the third lap of a clip of 10 s is 21.5. A
/// lap that goes backwards counts from the clip's end. Playing skips what lies outside the span.
struct ClipSpan {
    enum class Laps {
        Forwards,
        Backwards,
        Alternate,  ///< The odd ones go backwards.
    };

    double from = 0;
    double to = 0;
    double duration = 0;
    Laps laps = Laps::Forwards;

    /// Stamps are rounded, in some containers to a millisecond. A frame shows from this long before its stamp.
    static constexpr double kStampSlack = 0.0011;
    /// So far before the end of a span lies its last frame, however the stamps were rounded.
    static constexpr double kLastFrameLead = 0.0025;

    double lapAt(double time) const;
    bool goesBackwards(double lap) const;
    double timeAt(double position, double lap) const;
    double positionAt(double time) const;
    double startOfLap(double lap) const;
    /// How long it takes to play from one time to another.
    double secondsBetween(double earlier, double later) const;
    /// The time that is reached by playing on for so long.
    double timeAfter(double time, double seconds) const;
    bool operator==(const ClipSpan&) const = default;
};

}  // namespace pvj

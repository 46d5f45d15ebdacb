#pragma once

#include <vector>
#include "base/math.hpp"
#include "formats/state/take_index.hpp"

namespace pvj {

/// The moment that is looked at in a take, and the part that is to be exported, with the bars and buttons that choose
/// them. All times are in seconds.
class TakeTimeline {
public:
    /// For another take. It starts at the first mark.
    void start(const TakeIndex& index);
    void draw(const TakeIndex& index);
    static float height();

    double moment() const { return moment_; }
    Range part() const { return part_; }

private:
    enum class Grip { Moment, Start, End };

    void goToMark(double mark, double length);
    void setPart(double start, double seconds, double length);
    /// It shows that stretch of the take. Returns whether it is being dragged.
    bool drawBar(const char* name, Range stretch, const TakeIndex& index);
    void drawButtons(const TakeIndex& index);

    double moment_ = 0;
    Range part_;
    Range closeUp_;  ///< The stretch of the second bar. It stands still while that is dragged.
    Grip grip_ = Grip::Moment;
    bool isPlaying_ = false;
};

}  // namespace pvj

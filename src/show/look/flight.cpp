#include "show/look/flight.hpp"

namespace pvj {

Camera Flight::advance(const ModulatedValues& values, Point mouse, double seconds, const MusicalTime& music) {
    const double before = copiesPassed.cycles;
    const auto unit = static_cast<TimeUnit>(values.number("/camera/fly_unit"));
    copiesPassed.advance(values.number("/camera/fly"), unit, seconds, music);
    distanceFlown += std::abs(copiesPassed.cycles - before);

    // A surge bends the even flight from one copy to the next into a cubic that starts fast and ends at rest.
    const double even = wrap(copiesPassed.cycles, 1);
    const double eased = 1 - std::pow(1 - even, 3);
    const double surge = values.number("/camera/fly_surge") * (eased - even);
    const double parallax = values.number("/camera/parallax");
    return {.x = values.number("/camera/x") + parallax * mouse.x,
            .y = values.number("/camera/y") + parallax * mouse.y,
            .z = values.number("/camera/z"),
            .roll = wrap(values.number("/camera/roll"), 360),
            .bendX = values.number("/camera/bend_x"),
            .bendY = values.number("/camera/bend_y"),
            .zoom = values.number("/camera/zoom"),
            .shift = {values.number("/camera/shift_x"), values.number("/camera/shift_y")},
            .flown = copiesPassed.cycles + surge,
            .distanceFlown = distanceFlown};
}

}  // namespace pvj

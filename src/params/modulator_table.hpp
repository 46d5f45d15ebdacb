#pragma once

#include <array>

#include "params/table_row.hpp"

namespace pvj {

/// What stands under /mod/<name>/.
inline constexpr auto kModulatorTable = [] {
    constexpr RowGroup mod{"Modulator"};
    // clang-format off
    return std::array{
        mod.onOff("on", true, "Off adds nothing"),
        mod.choice("shape", "sine triangle saw square random noise envelope level bass mid high calm build drop sure",
                   "A wave from -1 to 1, or from 0 to 1 an envelope, or the reading of that name under /audio").with(Trait::AlwaysWritten),
        mod.number("depth", 0.1, {-1, 1}, {-1e4, 1e4}, "What is added at the peak, in the target's units"),
        mod.number("rate", 1, {0.0625, 8}, {-1000, 1000}, "Cycles a unit").logarithmic(),
        mod.choice("unit", "seconds beats bars", "What the rate counts in").with(Trait::AlwaysWritten),
        mod.number("phase", 0, {0, 1}, {-1000, 1000}, "Cycles added to the phase"),
        mod.onOff("restart", false, "Starts from its beginning whenever its look comes on, and is not pulled onto the bars"),
        mod.number("spread", 0, {-0.5, 0.5}, {-100, 100}, "Cycles by which each copy of a stack lags the one before"),
        mod.choice("trigger", "beat onset note", "What fires an envelope: each cycle, an audio onset, or only `fire`"),
        mod.number("attack", 0.01, {0, 1}, {0, 60}, "Seconds that an envelope takes to rise").in("s"),
        mod.number("release", 0.4, {0.02, 4}, {0, 60}, "Seconds that an envelope takes to fall").in("s").logarithmic(),
        mod.trigger("fire", "Fires the envelope"),
    };
    // clang-format on
}();
using ModulatorKey = Key<kModulatorTable>;

enum class ModulatorShape {
    Sine = ModulatorKey("shape").choice("sine"),
    Triangle = ModulatorKey("shape").choice("triangle"),
    Saw = ModulatorKey("shape").choice("saw"),
    Square = ModulatorKey("shape").choice("square"),
    Random = ModulatorKey("shape").choice("random"),
    Noise = ModulatorKey("shape").choice("noise"),
    Envelope = ModulatorKey("shape").choice("envelope"),
    Level = ModulatorKey("shape").choice("level"),
    Bass = ModulatorKey("shape").choice("bass"),
    Mid = ModulatorKey("shape").choice("mid"),
    High = ModulatorKey("shape").choice("high"),
    Calm = ModulatorKey("shape").choice("calm"),
    Build = ModulatorKey("shape").choice("build"),
    Drop = ModulatorKey("shape").choice("drop"),
    Sure = ModulatorKey("shape").choice("sure"),
};

enum class EnvelopeTrigger {
    Beat = ModulatorKey("trigger").choice("beat"),
    Onset = ModulatorKey("trigger").choice("onset"),
    Note = ModulatorKey("trigger").choice("note"),
};

/// What stands under /scene/<name>/.
inline constexpr auto kSceneTable = [] {
    constexpr RowGroup scene{"Scene"};
    return std::array{scene.trigger("recall", "Morphs to this scene").with(Trait::ChangesLook),
                      scene.trigger("store", "Stores the look and its values as this scene").with(Trait::ChangesLook),
                      scene.reading("active", Kind::Switch, {0, 1}, "Whether it was the last one recalled")};
}();
using SceneKey = Key<kSceneTable>;

}  // namespace pvj

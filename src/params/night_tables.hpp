#pragma once

#include <array>

#include "params/table_row.hpp"

namespace pvj {

/// What stands under /act/<name>/.
inline constexpr auto kActTable = [] {
    constexpr RowGroup act{"Act"};
    return std::array{act.trigger("start", "Starts this act"),
                      act.reading("active", Kind::Switch, {0, 1}, "Whether it plays")};
}();

using ActKey = Key<kActTable>;

/// What stands under /title/<name>/.
inline constexpr auto kTitleTable = [] {
    constexpr RowGroup title{"Title", static_cast<unsigned>(Trait::OfShow)};
    return std::array{title.trigger("show", "Shows this title"),
                      title.reading("active", Kind::Switch, {0, 1}, "Whether it is on")};
}();

using TitleKey = Key<kTitleTable>;

/// What stands under /rack/<name>/, before the effect's inputs.
inline constexpr auto kRackTable = [] {
    constexpr RowGroup rack{"Rack", static_cast<unsigned>(Trait::OfShow) | static_cast<unsigned>(Trait::OfShader)};
    // clang-format off
    return std::array{
    rack.number("mix", 0, {0, 1}, {0, 1}, "How much of the effect is seen; at 0 it does not run").with(Trait::IsPlayed),
    rack.onOff("hold", false, "For a button that is held: raises the mix to `hold_mix`").as(Role::Transient).with(Trait::Momentary),
    rack.onOff("latch", false, "The same, for a button that stays on").as(Role::Transient),
    rack.number("hold_mix", 1, {0, 1}, {0, 1}, "The amount that `hold` and `latch` bring in").as(Role::Option),
    };
    // clang-format on
}();

using RackKey = Key<kRackTable>;

}  // namespace pvj

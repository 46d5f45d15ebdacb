#pragma once

#include <array>

#include "params/spec.hpp"

namespace pvj {

/// Every address that does not depend on the set.
inline constexpr auto kGlobalTable = [] {
    constexpr SpecGroup master{"Master"}, camera{"Camera"}, tempo{"Tempo"}, surface{"Surface"}, status{"Status"};
    constexpr Range far{-1000, 1000};
    // clang-format off
    return std::array{
        master.color("/master/background", "Colour behind all layers"),
        master.number("/master/level", 1, {0, 1}, {0, 1}, "Brightness of the whole output"),
        master.onOff("/master/blackout", false, "Black at once").as(Role::Setting),
        master.onOff("/master/freeze", false, "Holds the picture; the beat, level and blackout go on").as(Role::Setting),
        master.number("/master/speed", 1, {0, 4}, {-100, 100}, "Multiplies every layer's speed"),

        camera.number("/camera/x", 0, {-1, 1}, far, "To the right; near layers shift more than far ones"),
        camera.number("/camera/y", 0, {-1, 1}, far, "Upwards"),
        camera.number("/camera/z", 0, {-2, 2}, far, "Into the stack"),
        camera.number("/camera/parallax", 0.1, {0, 1}, {-10, 10}, "How far the mouse moves the camera"),
        camera.number("/camera/mouse_x", 0, {-1, 1}, {-1, 1}, "Where the mouse is over the picture").as(Role::Surface),
        camera.number("/camera/mouse_y", 0, {-1, 1}, {-1, 1}, "Where the mouse is over the picture").as(Role::Surface),

        tempo.number("/tempo/bpm", 120, {60, 200}, {20, 999}, "Beats a minute").as(Role::Setting),
        tempo.reading("/tempo/beat", Kind::Number, {0, 1}, "Beats since the start").as(Role::Telemetry),

        surface.integer("/selection/slot", 1, {1, 1}, {1, 256}, "The layer that /selected stands for").as(Role::Surface),
        surface.trigger("/selection/next", "Selects the next layer"),
        surface.trigger("/selection/previous", "Selects the previous layer"),
        surface.integer("/bank", 1, {1, 4}, {1, 64}, "Chooses among bindings with `when: {bank: N}`").as(Role::Surface),
        surface.onOff("/shift", false, "Chooses among bindings with `when: {shift: true}`").as(Role::Surface),

        status.reading("/status/frames", Kind::Integer, {0, 1}, "Frames drawn").as(Role::Telemetry),
        status.reading("/status/late_frames", Kind::Integer, {0, 1}, "Frames that took over one and a half refresh periods").as(Role::Telemetry),
        status.reading("/status/fps", Kind::Number, {0, 60}, "Frames a second").as(Role::Telemetry),
        status.reading("/status/render_scale", Kind::Number, {0, 1}, "Below 1 while the machine cannot keep up").as(Role::Telemetry),
        status.reading("/status/dropped_inputs", Kind::Integer, {0, 1}, "Messages lost to a flood").as(Role::Telemetry),
    };
    // clang-format on
}();

using GlobalKey = Key<kGlobalTable>;

}  // namespace pvj

#include "show/look/modulator.hpp"

namespace pvj {

std::optional<std::size_t> bandOf(ModulatorShape shape) {
    switch (shape) {
        case ModulatorShape::Level: return 0;
        case ModulatorShape::Bass: return 1;
        case ModulatorShape::Mid: return 2;
        case ModulatorShape::High: return 3;
        case ModulatorShape::Calm: return 4;
        case ModulatorShape::Build: return 5;
        case ModulatorShape::Drop: return 6;
        case ModulatorShape::Sure: return 7;
        default: return std::nullopt;
    }
}

void Modulator::advance(const Values& values, double seconds, const MusicalTime& music, const FollowedAudio& audio) {
    constexpr double kMemorySeconds = 16;
    constexpr std::size_t kMaxFiresKept = 64;
    constexpr double kSlowestRate = 1e-6;
    state_.values = values;
    const auto unit = static_cast<TimeUnit>(value("unit"));
    if (value("restart") != 0 && unit != TimeUnit::Seconds) {
        state_.phase.cycles += value("rate") * music.stride / Duration{1, unit}.beats(music);
    } else {
        state_.phase.advance(value("rate"), unit, seconds, music);
    }
    state_.cycleSeconds = Duration{1 / std::max(std::abs(value("rate")), kSlowestRate), unit}.seconds(music);
    state_.time += seconds;
    if (audio.onset && trigger() == EnvelopeTrigger::Onset) fire();
    while (state_.fireTimes.size() > kMaxFiresKept) state_.fireTimes.pop_front();

    if (const std::optional<std::size_t> band = bandOf(shape()))
        state_.heard.push_back({.time = state_.time, .level = audio.levels[*band]});
    while (!state_.heard.empty() && state_.heard.front().time < state_.time - kMemorySeconds) state_.heard.pop_front();
}

/// From -1 to 1, and the same whenever that cycle is asked for.
double Modulator::randomLevel(std::int64_t cycle) const {
    const std::uint64_t top53Bits = randomAt(state_.seed, static_cast<std::uint64_t>(cycle)) >> 11U;
    return static_cast<double>(top53Bits) * 0x1p-52 - 1;
}

double Modulator::wave(double cycles) const {
    const double part = wrap(cycles, 1);
    const std::int64_t cycle = floorToInt(cycles);
    switch (shape()) {
        case ModulatorShape::Triangle: return 1 - 4 * std::abs(wrap(cycles + 0.25, 1) - 0.5);
        case ModulatorShape::Saw: return 2 * part - 1;
        case ModulatorShape::Square: return part < 0.5 ? 1 : -1;
        case ModulatorShape::Random: return randomLevel(cycle);
        case ModulatorShape::Noise:
            return std::lerp(randomLevel(cycle), randomLevel(cycle + 1), smoothstep(0, 1, part));
        default: return std::sin(kTurn * part);
    }
}

/// The level so many seconds after a fire. It rises in a straight line and falls along a parabola.
double Modulator::envelope(double seconds) const {
    if (seconds < value("attack")) return seconds <= 0 ? 0 : seconds / value("attack");
    const double left = 1 - saturate((seconds - value("attack")) / std::max(value("release"), 1e-3));
    return left * left;
}

double Modulator::offset(double rank) const {
    const double depth = value("on") * value("depth");
    const double lagCycles = value("spread") * rank;
    const double cycles = state_.phase.cycles + value("phase") - lagCycles;
    if (shape() != ModulatorShape::Envelope && !bandOf(shape())) return depth * wave(cycles);

    // A negative spread would need sound and fires from the future, so for those it lags too.
    const double moment = state_.time - std::abs(lagCycles) * state_.cycleSeconds;
    if (bandOf(shape())) {
        const auto heard = std::ranges::lower_bound(state_.heard, moment, {}, &HeardLevel::time);
        return heard == state_.heard.end() ? 0 : depth * heard->level;
    }
    double level = 0;
    if (trigger() == EnvelopeTrigger::Beat) {
        // The fire of the cycle before may still be falling while this one rises.
        const double part = wrap(cycles, 1);
        level = std::max(envelope(part * state_.cycleSeconds), envelope((part + 1) * state_.cycleSeconds));
    }
    for (const double time : state_.fireTimes) level = std::max(level, envelope(moment - time));
    return depth * level;
}

}  // namespace pvj

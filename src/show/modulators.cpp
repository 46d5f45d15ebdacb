#include "show/modulators.hpp"

namespace pvj {
namespace {
constexpr double kMemorySeconds = 16;
constexpr std::size_t kMaxFiresKept = 64;
}  // namespace

void Modulator::advance(const Values& values, double seconds, const MusicalTime& music, const AudioLevels& audio) {
    values_ = values;
    const auto unit = static_cast<TimeUnit>(value("unit"));
    phase_.advance(value("rate"), unit, seconds, music);
    cycleSeconds_ = Duration{1 / std::max(std::abs(value("rate")), 1e-6), unit}.seconds(music);
    time_ += seconds;
    if (audio.onset && static_cast<Trigger>(value("trigger")) == Trigger::Onset) fire();
    while (fired_.size() > kMaxFiresKept) fired_.pop_front();

    const double band = value("shape") - static_cast<double>(Shape::Level);
    if (band >= 0) heard_.emplace_back(time_, audio.bands[static_cast<std::size_t>(band)]);
    while (!heard_.empty() && heard_.front().first < time_ - kMemorySeconds) heard_.pop_front();
}

double Modulator::wave(double cycles) const {
    const double part = wrap(cycles, 1);
    const auto random = [&](int ahead) {
        return static_cast<double>(randomAt(seed_, static_cast<std::uint64_t>(floorToInt(cycles) + ahead)) >> 11U) *
                   0x1p-52 -
               1;
    };
    switch (static_cast<Shape>(value("shape"))) {
        case Shape::Triangle: return 1 - 4 * std::abs(wrap(cycles + 0.25, 1) - 0.5);
        case Shape::Saw: return 2 * part - 1;
        case Shape::Square: return part < 0.5 ? 1 : -1;
        case Shape::Random: return random(0);
        case Shape::Noise: return std::lerp(random(0), random(1), smoothstep(0, 1, part));
        default: return std::sin(kTurn * part);
    }
}

double Modulator::envelope(double seconds) const {
    if (seconds < value("attack")) return seconds <= 0 ? 0 : seconds / value("attack");
    const double left = 1 - saturate((seconds - value("attack")) / std::max(value("release"), 1e-3));
    return left * left;
}

double Modulator::offset(double rank) const {
    const double depth = value("on") * value("depth");
    const double lag = value("spread") * rank;
    const double cycles = phase_.cycles() + value("phase") - lag;
    const auto shape = static_cast<Shape>(value("shape"));
    if (shape < Shape::Envelope) return depth * wave(cycles);

    // What has not been heard yet cannot lead, so here a negative spread lags too.
    const double moment = time_ - std::abs(lag) * cycleSeconds_;
    if (shape > Shape::Envelope) {
        const auto heard = std::ranges::lower_bound(heard_, moment, {}, &std::pair<double, double>::first);
        return heard == heard_.end() ? 0 : depth * heard->second;
    }
    double level = 0;
    if (static_cast<Trigger>(value("trigger")) == Trigger::Beat) {
        level = std::max(envelope(wrap(cycles, 1) * cycleSeconds_), envelope((wrap(cycles, 1) + 1) * cycleSeconds_));
    }
    for (const double time : fired_) level = std::max(level, envelope(moment - time));
    return depth * level;
}

void Modulators::build(const ShowDescription& description, ParameterStore& store) {
    for (const ModulatorDescription& modulator : description.modulators) {
        firstIds_.push_back(store.addOwner("mod", modulator.name, kModulatorTable));
        modulators_.emplace_back(randomAt(description.seed.value_or(0), modulators_.size()));
    }
    sources_.resize(store.all().size());
    for (std::size_t index = 0; index < modulators_.size(); ++index) {
        double widest = 0;
        for (const std::string& address : description.modulators[index].targets) {
            const std::optional<Target> target = store.resolve(address);
            if (!target) continue;
            sources_[target->id].push_back(index);
            widest = std::max(widest, (store.knob(*target).high - store.knob(*target).low) / 2);
        }
        if (widest > 0) store.setKnob(firstIds_[index] + ModulatorKey("depth").index, {-widest, widest});
    }
}

void Modulators::advance(const ParameterStore& store, const Glides& glides, double seconds, const MusicalTime& music,
                         const AudioLevels& audio) {
    for (std::size_t index = 0; index < modulators_.size(); ++index) {
        Modulator::Values values{};
        for (std::size_t row = 0; row < values.size(); ++row) {
            const ParamId id = firstIds_[index] + row;
            values[row] = apply(store, id, std::get<double>(glides.current(store, id)));
        }
        modulators_[index].advance(values, seconds, music, audio);
    }
}

void Modulators::fire(ParamId id) {
    const auto owner = std::ranges::find(firstIds_, id - ModulatorKey("fire").index);
    if (owner != firstIds_.end()) modulators_[static_cast<std::size_t>(owner - firstIds_.begin())].fire();
}

double Modulators::apply(const ParameterStore& store, ParamId id, double value, double rank) const {
    if (!modulates(id)) return value;
    for (const std::size_t index : sources_[id]) value += modulators_[index].offset(rank);
    return store[id].spec->limits.clamp(value);
}

bool Modulators::needAudio(const ParameterStore& store) const {
    return std::ranges::any_of(firstIds_, [&store](ParamId first) {
        const auto shape = static_cast<Modulator::Shape>(store.number(Target{first + ModulatorKey("shape").index}));
        const auto trigger =
            static_cast<Modulator::Trigger>(store.number(Target{first + ModulatorKey("trigger").index}));
        return shape > Modulator::Shape::Envelope ||
               (shape == Modulator::Shape::Envelope && trigger == Modulator::Trigger::Onset);
    });
}

}  // namespace pvj

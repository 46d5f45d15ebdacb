#include "show/modulators.hpp"

#include "show/named_looks.hpp"

namespace pvj {
namespace {

std::vector<Target> targetsOf(const ModulatorDescription& modulator, const ParameterStore& store) {
    std::vector<Target> targets;
    for (const std::string& address : modulator.targets) {
        const std::optional<Target> target = store.resolve(address);
        if (target && canBeModulated(store.spec(*target))) targets.push_back(*target);
    }
    return targets;
}

}  // namespace

Modulators::Modulators(const ShowStructure& structure, ParameterStore& store) {
    for (std::size_t index = 0; index < structure.modulators.size(); ++index) {
        modulators_.emplace_back(Modulator::State{.seed = randomAt(structure.seed.value_or(0), index)});
        double widest = 0;
        for (const Target target : targetsOf(structure.modulators[index], store))
            widest = std::max(widest, (store.knob(target).high - store.knob(target).low) / 2);
        if (widest > 0) store.setKnob(store.schema().modulatorParameter(index, "depth"), {-widest, widest});
    }
}

void Modulators::link(const ShowStructure& structure, const ParameterStore& store) {
    byTarget_.assign(store.size(), {});
    awake_.clear();
    for (std::size_t index = 0; index < structure.modulators.size(); ++index) {
        if (isResting(structure.modulators[index].look, store)) continue;
        awake_.push_back(index);
        for (const Target target : targetsOf(structure.modulators[index], store))
            byTarget_[target.id].push_back({.modulator = index});
    }
    linkThroughMacros(structure, store);
}

/// What modulates a macro also modulates that macro's targets.
void Modulators::linkThroughMacros(const ShowStructure& structure, const ParameterStore& store) {
    for (std::size_t macro = 0; macro < kMacroCount; ++macro) {
        for (const MacroTarget& written : macroInForce(structure, store, macro).targets) {
            const std::optional<Target> target = store.resolve(written.address);
            if (!target || !canBeModulated(store.spec(*target)) || !canFollowMacro(store.spec(*target), target->id))
                continue;
            if (target->component != Component::Whole) continue;
            for (const Link& link : byTarget_[kFirstMacro + macro])
                byTarget_[target->id].push_back(
                    {.modulator = link.modulator, .gain = written.range.high - written.range.low});
        }
    }
}

// Modulators may modulate each other, even in a circle. They advance in order, so each sees the earlier ones as they
// are in this frame and the later ones as they were in the last.
void Modulators::advance(const ParameterValues& values, double seconds, const MusicalTime& music,
                         const AudioLevels& audio) {
    const ModulatedValues modulated{.values = values, .modulators = *this};
    for (std::size_t index = 0; index < modulators_.size(); ++index) {
        static_assert(ModulatorKey("on").index == 0);
        const ParamId first = values.store().schema().modulatorParameter(index, "on");
        Modulator::Values own;
        for (std::size_t row = 0; row < own.numbers.size(); ++row) own.numbers[row] = modulated.number(first + row);
        modulators_[index].advance(own, seconds, music, audio);
    }
}

double Modulators::apply(const ParameterStore& store, ParamId id, double value, double rank) const {
    if (!modulates(id)) return value;
    for (const Link& link : byTarget_[id]) value += link.gain * modulators_[link.modulator].offset(rank);
    return store[id].spec->limits.clamp(value);
}

bool Modulators::moves(ParamId id, const ParameterStore& store) const {
    return modulates(id) && std::ranges::any_of(byTarget_[id], [&store](const Link& link) {
               return store.number(Target{store.schema().modulatorParameter(link.modulator, "on")}) != 0;
           });
}

std::vector<std::size_t> Modulators::listeners(const ParameterStore& store) const {
    std::vector<std::size_t> found;
    for (const std::size_t index : awake_) {
        const auto value = [&](ModulatorKey key) {
            return store.number(Target{store.schema().modulatorParameter(index, key)});
        };
        const auto shape = static_cast<ModulatorShape>(value("shape"));
        const auto trigger = static_cast<EnvelopeTrigger>(value("trigger"));
        const bool followsOnsets = shape == ModulatorShape::Envelope && trigger == EnvelopeTrigger::Onset;
        if (value("on") != 0 && (bandOf(shape) || followsOnsets)) found.push_back(index);
    }
    return found;
}

}  // namespace pvj

#include "show/look/modulators.hpp"

namespace pvj {

Modulators::Modulators(const Composition& composition, ParameterStore& store) {
    const std::vector<ModulatorDescription>& all = composition.parts.modulators;
    for (std::size_t index = 0; index < all.size(); ++index) {
        modulators_.emplace_back(
            Modulator::State{.seed = randomAt(composition.set->seed.value_or(0), all[index].place)});
        double widest = 0;
        for (const std::string& address : all[index].targets) {
            const std::optional<Target> target = store.resolve(address);
            if (!target || !canBeModulated(store.spec(*target))) continue;
            widest = std::max(widest, (store.knob(*target).high - store.knob(*target).low) / 2);
        }
        if (widest > 0) store.setKnob(store.schema().modulatorParameter(index, "depth"), {-widest, widest});
    }
}

void Modulators::addLink(const std::string& address, Link link, const ParameterStore& store) {
    const std::optional<Target> target = store.resolve(address);
    if (!target || store.spec(*target).has(Trait::OfShow)) {
        outsideLinks_.emplace_back(address, link);
    } else if (canBeModulated(store.spec(*target)) && target->component == Component::Whole) {
        byTarget_[target->id].push_back(link);
        targets_.insert(target->id);
    }
}

void Modulators::link(const Composition& composition, const ParameterStore& store) {
    const Look& parts = composition.parts;
    byTarget_.assign(store.size(), {});
    targets_.clear();
    outsideLinks_.clear();
    for (std::size_t index = 0; index < parts.modulators.size(); ++index) {
        for (const std::string& address : parts.modulators[index].targets)
            addLink(address, {.modulator = index}, store);
    }
    // What modulates a macro also modulates that macro's targets.
    for (std::size_t macro = 0; macro < kMacroCount; ++macro) {
        for (const Link link : std::vector(byTarget_[kFirstMacro + macro])) {
            for (const MacroTarget& target : parts.macros[macro].targets)
                addLink(target.address, {.modulator = link.modulator, .gain = target.range.high - target.range.low},
                        store);
        }
    }
}

std::vector<OutsideModulation> Modulators::onShow(const ParameterStore& showStore) const {
    std::vector<OutsideModulation> found;
    for (const auto& [address, link] : outsideLinks_) {
        const std::optional<Target> target = showStore.resolve(address);
        if (target && canBeModulated(showStore.spec(*target)) && target->component == Component::Whole)
            found.push_back({.id = target->id, .modulator = &modulators_[link.modulator], .gain = link.gain});
    }
    return found;
}

// Modulators may modulate each other, even in a circle. They advance in order, so each sees the earlier ones as they
// are in this frame and the later ones as they were in the last.
void Modulators::advance(const ModulatedValues& modulated, double seconds, const MusicalTime& music,
                         const FollowedAudio& audio) {
    for (std::size_t index = 0; index < modulators_.size(); ++index) {
        static_assert(ModulatorKey("on").index == 0);
        const ParamId first = modulated.values.store().schema().modulatorParameter(index, "on");
        Modulator::Values own;
        for (std::size_t row = 0; row < own.numbers.size(); ++row) own.numbers[row] = modulated.number(first + row);
        modulators_[index].advance(own, seconds, music, audio);
    }
}

void Modulators::restart(const ParameterStore& store) {
    for (std::size_t index = 0; index < modulators_.size(); ++index) {
        if (store.number(Target{store.schema().modulatorParameter(index, "restart")}) != 0)
            modulators_[index].restart();
    }
}

double Modulators::offset(ParamId id, double rank) const {
    if (!modulates(id)) return 0;
    double sum = 0;
    for (const Link& link : byTarget_[id]) sum += link.gain * modulators_[link.modulator].offset(rank);
    return sum;
}

double ModulatedValues::modulate(ParamId id, double value, double rank) const {
    if (!modulates(id)) return value;
    value += modulators.offset(id, rank);
    for (const OutsideModulation& one : outside) {
        if (one.id == id) value += one.gain * one.modulator->offset(rank);
    }
    return values.store()[id].spec->limits.clamp(value);
}

bool Modulators::moves(ParamId id, const ParameterStore& store) const {
    return modulates(id) && std::ranges::any_of(byTarget_[id], [&store](const Link& link) {
               return store.number(Target{store.schema().modulatorParameter(link.modulator, "on")}) != 0;
           });
}

std::vector<std::size_t> Modulators::listeners(const ParameterStore& store) const {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < modulators_.size(); ++index) {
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

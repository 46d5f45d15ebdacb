#include "control/patchbay.hpp"

#include "params/pattern.hpp"

namespace pvj {
namespace {

bool startsWith(const std::vector<OscArgument>& arguments, const std::vector<OscArgument>& leading) {
    const auto same = [](const OscArgument& a, const OscArgument& b) {
        // The wire has floats where the file has doubles.
        const auto* number = std::get_if<double>(&a);
        const auto* other = std::get_if<double>(&b);
        return number != nullptr && other != nullptr ? std::abs(*number - *other) <= 1e-7 * std::abs(*number) : a == b;
    };
    return leading.size() <= arguments.size() && std::equal(leading.begin(), leading.end(), arguments.begin(), same);
}

bool hears(const ControlSource& source, const Gesture& gesture) {
    return (source.channel == 0 || source.channel == gesture.source.channel) &&
           startsWith(gesture.arguments, source.match);
}

bool overlap(const ControlSource& a, const ControlSource& b) {
    return (a.channel == 0 || b.channel == 0 || a.channel == b.channel) &&
           (startsWith(a.match, b.match) || startsWith(b.match, a.match));
}

bool whenHolds(const Binding& binding, const ShowParameters& show) {
    const bool shift = show.number("/shift") != 0;
    const int bank = static_cast<int>(show.number("/bank"));
    return binding.whenShift.value_or(shift) == shift && binding.whenBank.value_or(bank) == bank;
}

}  // namespace

void Patchbay::setMappings(Shared<std::vector<Mapping>> mappings, Mapping learned) {
    mappings_ = std::move(mappings);
    learned_ = std::move(learned);
    patches_.clear();
    addPatches(nullptr);
    for (const auto& entry : ports_) addPatches(&entry.second);
    index();
}

bool Patchbay::applies(const Mapping& mapping, const MidiPortEvent& port) const {
    const auto claims = [&port](const Mapping& other) {
        return !other.automatic && !other.device.part.empty() && other.device.accepts(port);
    };
    return mapping.device.accepts(port) && !(mapping.automatic && std::ranges::any_of(*mappings_, claims));
}

void Patchbay::addPatches(const MidiPortEvent* port) {
    for (std::size_t rank = 0; rank <= mappings_->size(); ++rank) {
        const Mapping& mapping = rank < mappings_->size() ? (*mappings_)[rank] : learned_;
        if (port != nullptr && !applies(mapping, *port)) continue;
        for (const Binding& binding : mapping.bindings) {
            const bool fits = port != nullptr ? binding.source.isMidi() && binding.source.device.accepts(*port)
                                              : !binding.source.isMidi();
            if (fits)
                patches_.push_back(
                    {.binding = &binding, .rank = rank, .port = port != nullptr ? port->port : 0, .response = {}});
        }
    }
}

void Patchbay::index() {
    bySource_.clear();
    for (std::size_t at = 0; at < patches_.size(); ++at) {
        const ControlSource& source = patches_[at].binding->source;
        bySource_[{patches_[at].port, source.kind, source.number, source.name}].push_back(at);
    }
}

const std::vector<std::size_t>& Patchbay::at(const Slot& slot) const {
    const auto found = bySource_.find(slot);
    return found == bySource_.end() ? none_ : found->second;
}

void Patchbay::connect(const MidiPortEvent& port) {
    ports_[port.port] = port;
    addPatches(&port);
    index();
}

void Patchbay::disconnect(PortId port, const ControlContext& context) {
    for (Patch& patch : patches_) {
        if (patch.port == port) patch.response.release(context);
    }
    std::erase_if(patches_, [port](const Patch& patch) { return patch.port == port; });
    ports_.erase(port);
    index();
}

void Patchbay::releaseAll(const ControlContext& context) {
    for (Patch& patch : patches_) patch.response.release(context);
}

void Patchbay::followSwap(const ShowParameters& show) {
    for (Patch& patch : patches_) patch.response.followSwap(show);
}

// A patch is outranked when a later mapping has a binding for the same control whose `when` holds. A CC below 64 is
// also one half of a 14-bit pair, so the two kinds count as the same control.
bool Patchbay::outranked(const Patch& patch, const ShowParameters& show, const Gesture* gesture) const {
    const ControlSource& source = patch.binding->source;
    const auto beats = [&](std::size_t index) {
        const Binding& rival = *patches_[index].binding;
        if (patches_[index].rank <= patch.rank || !whenHolds(rival, show)) return false;
        if (gesture != nullptr ? !hears(rival.source, *gesture) : !overlap(rival.source, source)) return false;
        // What was learned for another set's layer must not deaden the control in this one.
        return !isLearned(patches_[index]) || show.resolve(rival.to).has_value();
    };
    const auto beatenAt = [&](ControlKind kind, int number) {
        return std::ranges::any_of(at({patch.port, kind, number, source.name}), beats);
    };
    if (source.kind == ControlKind::Cc && source.number < 64 && beatenAt(ControlKind::Cc14, source.number % 32))
        return true;
    if (source.kind == ControlKind::Cc14 && beatenAt(ControlKind::Cc, source.number)) return true;
    return beatenAt(source.kind, source.number);
}

bool Patchbay::isActive(const Patch& patch, const ShowParameters& show) const {
    return whenHolds(*patch.binding, show) && !outranked(patch, show, nullptr);
}

std::vector<const Binding*> Patchbay::bindingsInForce(const ControlSource& control, const ShowParameters& show) const {
    std::vector<const Binding*> bindings;
    for (const Patch& patch : patches_) {
        const ControlSource& source = patch.binding->source;
        const bool isSame =
            source.kind == control.kind && source.number == control.number && source.name == control.name;
        const bool isOnDevice = !source.isMidi() || control.device.accepts(ports_.at(patch.port));
        if (isSame && isOnDevice && overlap(source, control) && !outranked(patch, show, nullptr))
            bindings.push_back(patch.binding);
    }
    return bindings;
}

bool Patchbay::play(const Gesture& gesture, const ControlContext& context) {
    const ControlSource& source = gesture.source;
    std::vector<std::size_t> candidates = at({gesture.port, source.kind, source.number, source.name});
    if (source.kind == ControlKind::Osc && candidates.empty() && isPattern(source.name)) {
        for (const auto& [slot, indices] : bySource_) {
            if (std::get<ControlKind>(slot) != ControlKind::Osc ||
                !matchesPattern(source.name, std::get<std::string>(slot)))
                continue;
            candidates.insert(candidates.end(), indices.begin(), indices.end());
        }
    }
    // Decided for all before any runs, or a button that changes the bank would also act in the new one.
    std::vector<std::pair<Patch*, bool>> hearing;
    for (const std::size_t index : candidates) {
        Patch& patch = patches_[index];
        if (!hears(patch.binding->source, gesture)) continue;
        hearing.emplace_back(&patch,
                             whenHolds(*patch.binding, context.show) && !outranked(patch, context.show, &gesture));
    }
    for (const auto& [patch, active] : hearing) patch->response.respond(*patch->binding, gesture, active, context);
    return !hearing.empty();
}

}  // namespace pvj

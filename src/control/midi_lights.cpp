#include "control/midi_lights.hpp"

namespace pvj {
namespace {

template <typename Lamp>
MidiOutput message(const Lamp& lamp, int value) {
    return {std::get<0>(lamp), {std::get<1>(lamp), std::get<2>(lamp), static_cast<std::uint8_t>(value)}};
}

}  // namespace

MidiLights::State MidiLights::stateOf(const Patchbay::Patch& patch, const Light& light, const ShowParameters& show) {
    const Binding& binding = *patch.binding;
    const std::optional<Target> target = show.resolve(light.from.empty() ? binding.to : light.from);
    State state{light.empty, light.empty, target};
    if (!target) return state;

    if (binding.value && show.spec(*target).has(Trait::TakesName)) {
        // A pad that waits blinks with the beat.
        const PadState pad = show.padState(*target, *binding.value);
        const bool isLit =
            pad == PadState::Playing || (pad == PadState::Waiting && wrap(2 * show.number("/tempo/beat"), 1) < 0.5);
        if (pad != PadState::Empty) state.value = isLit ? light.on : light.off;
        return state;
    }
    const double position =
        Scale(light.from.empty() ? binding : Binding{}, show, *target).position(show.number(*target));
    if (light.range) {
        state.value = static_cast<int>(std::lround(valueAt(position, *light.range, Taper::Linear)));
        // An absolute knob or motor fader already stands where it put the value; an echo would arrive late and tug it.
        const bool isOwnControl = binding.source.kind == ControlKind::Cc && binding.encoder == Encoder::None &&
                                  !light.isNote && light.number == binding.source.number &&
                                  binding.takeover == Takeover::Jump;
        state.knownToDevice = isOwnControl && show.parameter(*target).origin == Origin{Origin::Kind::Midi, patch.port};
        return state;
    }
    bool lit = position >= 0.5;
    if (binding.value && (light.from.empty() || show.spec(*target).kind == Kind::Integer)) {
        lit = show.holds(*target, *binding.value);
    }
    if (light.from.empty() && (binding.step || show.spec(*target).kind == Kind::Trigger)) lit = patch.response.isDown();
    state.value = lit ? light.on : light.off;
    return state;
}

void MidiLights::update(const Patchbay& patchbay, const ShowParameters& show, std::vector<MidiOutput>& out) {
    std::erase_if(greeted_, [&patchbay](const auto& entry) { return !patchbay.ports().contains(entry.first); });
    for (const auto& [id, port] : patchbay.ports()) {
        for (const Mapping& mapping : *patchbay.mappings()) {
            if (mapping.greeting.empty() || greeted_.contains({id, mapping.name}) || !patchbay.applies(mapping, port))
                continue;
            greeted_.emplace(id, mapping.name);
            for (const std::vector<std::uint8_t>& bytes : mapping.greeting) out.push_back({id, bytes});
        }
    }

    std::map<Lamp, State> wanted;
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (!patch.binding->light) continue;
        const Light& light = *patch.binding->light;
        const Lamp lamp{patch.port, (light.isNote ? 0x90 : 0xb0) + light.channel - 1, light.number};
        if (patchbay.isActive(patch, show)) {
            wanted[lamp] = stateOf(patch, light, show);
        } else {
            wanted.try_emplace(lamp, State{light.empty, light.empty, std::nullopt});
        }
    }
    for (const auto& [lamp, state] : sent_) {
        if (!wanted.contains(lamp) && patchbay.ports().contains(std::get<0>(lamp)))
            out.push_back(message(lamp, state.dark));
    }
    for (const auto& [lamp, state] : wanted) {
        const auto before = sent_.find(lamp);
        const bool isNew = before == sent_.end();
        if (!isNew &&
            (before->second.value == state.value || (state.knownToDevice && before->second.shows == state.shows)))
            continue;
        out.push_back(message(lamp, state.value));
    }
    sent_ = std::move(wanted);
}

void MidiLights::switchOff(std::vector<MidiOutput>& out) {
    for (const auto& [lamp, state] : sent_) out.push_back(message(lamp, state.dark));
    sent_.clear();
}

}  // namespace pvj

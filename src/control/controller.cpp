#include "control/controller.hpp"

#include "params/address.hpp"
#include "params/pattern.hpp"

namespace pvj {

namespace {

/// A device's profile knows which message lights a pad, and in which colours. So a learned pad keeps those.
void takeOverLamp(Binding& learned, const std::vector<Binding>& before) {
    const auto known = std::ranges::find_if(before, [](const Binding& old) { return old.light && !old.light->range; });
    if (!learned.light || known == before.end()) return;
    const std::string from = learned.light->from;
    learned.light = known->light;
    learned.light->from = from;
}

}  // namespace

void Controller::handle(const InputEvent& event, const ControlContext& context) {
    if (const auto* midi = std::get_if<MidiEvent>(&event)) {
        for (const Gesture& gesture : decoder_.decode(*midi)) play(gesture, context);
    } else if (const auto* osc = std::get_if<OscEvent>(&event)) {
        handleOsc(*osc, context);
    } else if (const auto* dmx = std::get_if<DmxEvent>(&event)) {
        for (const Gesture& gesture : desk_.decode(*dmx)) play(gesture, context);
    } else if (const auto* key = std::get_if<KeyEvent>(&event)) {
        if (key->name == "escape" && !learningFor().empty()) return cancelLearning();
        play({.source = {.kind = ControlKind::Key, .name = key->name},
              .position = key->action == KeyEvent::Action::Release ? 0.0 : 1.0,
              .time = key->time,
              .isRepeat = key->action == KeyEvent::Action::Repeat},
             context);
    } else if (const auto& port = std::get<MidiPortEvent>(event); port.connected) {
        patchbay_.connect(port);
        for (const Mapping& mapping : *patchbay_.mappings()) {
            if (mapping.automatic && patchbay_.applies(mapping, port))
                log_.info("MIDI: " + port.name + " plays the " + mapping.name + " profile");
        }
    } else {
        patchbay_.disconnect(port.port, context);
        decoder_.forget(port.port);
    }
}

bool Controller::play(const Gesture& gesture, const ControlContext& context) {
    const auto port = patchbay_.ports().find(gesture.port);
    const bool isLearning = !learningFor().empty();
    const DeviceFilter device =
        isLearning && port != patchbay_.ports().end() ? filterFor(port->second) : DeviceFilter{};
    const bool mapped = learner_.observe(gesture, device) || patchbay_.play(gesture, context);
    // Any two neighbours could be a pair, and a desk's first packet has hundreds of channels that nobody has touched.
    const ControlKind kind = gesture.source.kind;
    const bool isNoMove =
        kind == ControlKind::Cc14 || kind == ControlKind::Dmx16 || (kind == ControlKind::Dmx && gesture.isFirstValue);
    if (mapped || !isNoMove) remember(gesture, mapped);
    return mapped;
}

void Controller::remember(const Gesture& gesture, bool mapped) {
    constexpr std::size_t kMaxRecent = 24;
    const auto earlier = std::ranges::find_if(recent_, [&gesture](const RecentControl& heard) {
        return heard.gesture.source == gesture.source && heard.gesture.port == gesture.port;
    });
    if (earlier != recent_.end()) {
        *earlier = {gesture, mapped};
        return;
    }
    if (recent_.size() == kMaxRecent) {
        recent_.erase(
            std::ranges::min_element(recent_, {}, [](const RecentControl& heard) { return heard.gesture.time; }));
    }
    recent_.push_front({gesture, mapped});
}

void Controller::handleOsc(const OscEvent& event, const ControlContext& context) {
    const std::uint32_t host = event.sender.host;
    if (event.wantsFeedback) feedback_.heardFrom(host, context.show, context.now);
    for (const OscMessage& message : event.messages) {
        if (handleOwnAddress(message, host, context)) continue;
        if (isPattern(message.address) && !router_.admitPattern(context.show)) continue;
        const Gesture gesture{.source = {.kind = ControlKind::Osc, .name = message.address},
                              .time = event.time,
                              .arguments = message.arguments,
                              .host = host,
                              .isFirstValue = event.isSubscriptionReply};
        // The show's own addresses are never learned, and a binding on one takes its place.
        const bool isOwn = message.address == "/get" || isPattern(message.address) ||
                           context.show.resolve(message.address) || context.show.resolvePoint(message.address);
        const bool bound = isOwn ? patchbay_.play(gesture, context) : play(gesture, context);
        if (bound) feedback_.heardControl(host, message);
        if (!isOwn) {
            if (!bound && event.wantsFeedback && !isBackgroundChatter(message.address))
                router_.reportUnknown(message.address, context.show);
            continue;
        }
        const bool routed =
            (!bound || isPattern(message.address)) && router_.route(message, event, context, outbox_.osc);
        if (message.address != "/get") remember(gesture, bound || routed);
    }
}

bool Controller::handleOwnAddress(const OscMessage& message, std::uint32_t host, const ControlContext& context) {
    const auto* text = message.arguments.empty() ? nullptr : std::get_if<std::string>(message.arguments.data());
    if (message.address == "/sync") {
        feedback_.resendAll(host, context.show);
        feedback_.sendBeatTo(host);
    } else if (message.address == "/learn/cancel") {
        cancelLearning();
    } else if (message.address == "/learn/arm") {
        if (text == nullptr || !learn(*text, context.show))
            log_.warnOnce("OSC: /learn/arm takes the address of a parameter that a control can set");
    } else if (message.address == "/learn/forget" && text != nullptr) {
        const auto isItsBinding = [text](const Binding& binding) { return binding.to == *text; };
        editLearned([&](std::vector<Binding>& bindings) { std::erase_if(bindings, isItsBinding); }, context);
    } else {
        return false;
    }
    return true;
}

bool Controller::learn(const std::string& address, const ShowParameters& show, const std::optional<Value>& value,
                       bool holds, BindingHome home) {
    // What is built in the cue can be learned for when it is live.
    std::optional<Target> target = show.resolve(address);
    if (!target) target = show.resolve(addressOn(Side::Cue, address));
    if (!target || show.spec(*target).readOnly() || show.spec(*target).kind == Kind::Text) return false;
    learningHome_ = home;
    if (show.spec(*target).kind == Kind::Color) {
        learner_.arm(address + std::string(componentSuffix(Component::Hue)), componentSpec());
    } else {
        learner_.arm(address, show.spec(*target), value, holds);
    }
    return true;
}

void Controller::editLearned(const std::function<void(std::vector<Binding>&)>& edit, const ControlContext& context) {
    Mapping learned = patchbay_.learned();
    edit(learned.bindings);
    if (learned == patchbay_.learned()) return;
    patchbay_.releaseAll(context);
    setLearned(std::move(learned));
    learnedChanged_ = true;
}

std::vector<Binding> Controller::bindingsOfControl(const Binding& binding, const ShowParameters& show) const {
    std::vector<Binding> found;
    for (const Binding* inForce : patchbay_.bindingsInForce(binding.source, show)) {
        if (inForce->argument != binding.argument) continue;
        // A profile names its device once for all its bindings, which the learned ones cannot do.
        Binding own = *inForce;
        own.source = binding.source;
        if (std::ranges::find(found, own) == found.end()) found.push_back(std::move(own));
    }
    return found;
}

// A learned binding silences those of other files on its control. So when a control gets its first learned binding
// here, the others that it had are taken over too.
void Controller::editBindings(const std::vector<Binding>& removed, const std::vector<Binding>& added,
                              const ControlContext& context) {
    const auto edit = [&](std::vector<Binding>& bindings) {
        for (const Binding& binding : added) {
            const auto hasItsControl = [&binding](const Binding& other) { return other.hasControlOf(binding); };
            if (std::ranges::none_of(bindings, hasItsControl))
                std::ranges::move(bindingsOfControl(binding, context.show), std::back_inserter(bindings));
        }
        // An edited binding keeps its place in the list.
        auto place = removed.empty() ? bindings.end() : std::ranges::find(bindings, removed.front());
        for (const Binding& binding : added) {
            if (std::ranges::find(bindings, binding) == bindings.end()) place = bindings.insert(place, binding) + 1;
        }
        std::erase_if(bindings, [&](const Binding& binding) {
            return std::ranges::count(removed, binding) > 0 && std::ranges::count(added, binding) == 0;
        });
    };
    editLearned(edit, context);
    displaced_ = {};
}

std::optional<Binding> Controller::finishInput(const ControlContext& context) {
    router_.nextFrame();
    for (const Gesture& gesture : decoder_.expire(context.now)) play(gesture, context);
    std::optional<Binding> learned = learner_.conclude(context.now);
    if (!learned) return std::nullopt;
    log_.info("learned a control for " + learned->to);
    Binding& binding = *learned;
    std::vector<Binding> before = bindingsOfControl(binding, context.show);
    takeOverLamp(binding, before);
    std::erase_if(before, [&binding](const Binding& old) { return old.to == binding.to; });
    displaced_ = {.by = binding, .bindings = std::move(before), .home = learningHome_};

    // What the machine has for that control goes in either case, since it would outrank the set's binding.
    editLearned(
        [&](std::vector<Binding>& bindings) {
            std::erase_if(bindings, [&binding](const Binding& old) { return old.hasControlOf(binding); });
            if (learningHome_ == BindingHome::Machine) bindings.push_back(binding);
        },
        context);
    return learningHome_ == BindingHome::Set ? learned : std::nullopt;
}

Outbox Controller::takeOutput(const ShowParameters& show, double now) {
    lights_.update(patchbay_, show, outbox_.midi);
    feedback_.update(patchbay_, show, now, outbox_.osc);
    return std::exchange(outbox_, {});
}

Outbox Controller::switchLightsOff() {
    lights_.switchOff(outbox_.midi);
    return std::exchange(outbox_, {});
}

}  // namespace pvj

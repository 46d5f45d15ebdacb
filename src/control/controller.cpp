#include "control/controller.hpp"

#include "params/pattern.hpp"

namespace pvj {

Controller::Controller(Log& log, std::uint16_t feedbackPort, std::function<void(const Mapping&)> onLearned)
    : log_(log), onLearned_(std::move(onLearned)), router_(log), feedback_(feedbackPort) {}

void Controller::setMappings(std::vector<Mapping> mappings, const ParameterStore& store) {
    if (mappings.empty() || !mappings.back().learned) mappings.emplace_back().learned = true;
    patchbay_.setMappings(std::move(mappings));
    feedback_.resendToEveryone(store);
}

void Controller::handle(const InputEvent& event, const Stage& stage) {
    if (const auto* midi = std::get_if<MidiEvent>(&event)) {
        for (const Gesture& gesture : decoder_.decode(*midi)) play(gesture, stage);
    } else if (const auto* osc = std::get_if<OscEvent>(&event)) {
        handleOsc(*osc, stage);
    } else if (const auto* key = std::get_if<KeyEvent>(&event)) {
        if (key->name == "escape" && !learningFor().empty()) return cancelLearning();
        const double position = key->action == KeyEvent::Action::Release ? 0 : 1;
        play({{SourceKind::Key, 0, 0, key->name}, 0, 0, position, key->time, key->action == KeyEvent::Action::Repeat},
             stage);
    } else if (const auto& port = std::get<MidiPortEvent>(event); port.connected) {
        patchbay_.connect(port);
        for (const Mapping& mapping : patchbay_.mappings()) {
            if (mapping.automatic && patchbay_.applies(mapping, port))
                log_.info("MIDI: " + port.name + " plays the " + mapping.name + " profile");
        }
    } else {
        patchbay_.disconnect(port.port, stage);
        decoder_.forget(port.port);
    }
}

bool Controller::play(const Gesture& gesture, const Stage& stage) {
    const auto port = patchbay_.ports().find(gesture.port);
    const bool mapped =
        (!learningFor().empty() &&
         learner_.observe(gesture, port == patchbay_.ports().end() ? DeviceFilter{} : filterFor(port->second))) ||
        patchbay_.play(gesture, stage);
    if (mapped || gesture.source.kind != SourceKind::Cc14) remember(gesture, mapped);
    return mapped;
}

void Controller::remember(const Gesture& gesture, bool mapped) {
    constexpr std::size_t kMostHeard = 24;
    const auto earlier = std::ranges::find_if(heard_, [&gesture](const Heard& heard) {
        return heard.gesture.source == gesture.source && heard.gesture.port == gesture.port;
    });
    if (earlier != heard_.end()) {
        *earlier = {gesture, mapped};
        return;
    }
    if (heard_.size() == kMostHeard) {
        heard_.erase(std::ranges::min_element(heard_, {}, [](const Heard& heard) { return heard.gesture.time; }));
    }
    heard_.push_front({gesture, mapped});
}

void Controller::handleOsc(const OscEvent& event, const Stage& stage) {
    const std::uint32_t host = event.sender.host;
    if (event.wantsFeedback) feedback_.heardFrom(host, stage.store, stage.now);
    for (const OscMessage& message : event.messages) {
        if (handleOwnAddress(message, host, stage)) continue;
        if (isPattern(message.address) && !router_.admitPattern(stage.store)) continue;
        const Gesture gesture{{SourceKind::Osc, 0, 0, message.address},
                              0,
                              0,
                              0,
                              event.time,
                              false,
                              message.arguments,
                              host,
                              event.isSubscriptionReply};
        // The show's own addresses are never learned, and a binding on one takes its place.
        const bool isOwn =
            message.address == "/get" || isPattern(message.address) || stage.store.resolve(message.address);
        const bool bound = isOwn ? patchbay_.play(gesture, stage) : play(gesture, stage);
        if (bound) feedback_.heardControl(host, message);
        if (!isOwn) {
            if (!bound && event.wantsFeedback && !isBackgroundChatter(message.address))
                router_.reportUnknown(message.address);
            continue;
        }
        const bool routed = (!bound || isPattern(message.address)) && router_.route(message, event, stage, outbox_.osc);
        if (message.address != "/get") remember(gesture, bound || routed);
    }
}

bool Controller::handleOwnAddress(const OscMessage& message, std::uint32_t host, const Stage& stage) {
    const auto* text = message.arguments.empty() ? nullptr : std::get_if<std::string>(message.arguments.data());
    if (message.address == "/sync") {
        feedback_.resendAll(host, stage.store);
        feedback_.sendBeatTo(host);
    } else if (message.address == "/learn/cancel") {
        cancelLearning();
    } else if (message.address == "/learn/arm") {
        if (text == nullptr || !learn(*text, stage.store))
            log_.warnOnce("OSC: /learn/arm takes the address of a parameter that a control can set");
    } else if (message.address == "/learn/forget" && text != nullptr) {
        forget([text](const Binding& binding) { return binding.to == *text; }, stage);
    } else {
        return false;
    }
    return true;
}

bool Controller::learn(const std::string& address, const ParameterStore& store) {
    const std::optional<Target> target = store.resolve(address);
    if (!target || store.spec(*target).readOnly()) return false;
    const Kind kind = store.spec(*target).kind;
    learner_.arm(kind == Kind::Color ? address + "/hue" : address, kind == Kind::Color ? Kind::Number : kind);
    return true;
}

void Controller::editLearned(const std::function<void(std::vector<Binding>&)>& edit, const Stage& stage) {
    std::vector<Mapping> mappings = patchbay_.mappings();
    edit(mappings.back().bindings);
    if (mappings.back() == patchbay_.mappings().back()) return;
    onLearned_(mappings.back());
    patchbay_.releaseAll(stage);
    patchbay_.setMappings(std::move(mappings));
}

void Controller::forget(const std::function<bool(const Binding&)>& which, const Stage& stage) {
    editLearned([&which](std::vector<Binding>& bindings) { std::erase_if(bindings, which); }, stage);
}

void Controller::finishInput(const Stage& stage) {
    router_.nextFrame();
    for (const Gesture& gesture : decoder_.expire(stage.now)) play(gesture, stage);
    const std::optional<Binding> learned = learner_.conclude(stage.now);
    if (!learned) return;
    log_.info("learned a control for " + learned->to);
    const Binding& binding = *learned;
    editLearned(
        [&binding](std::vector<Binding>& bindings) {
            std::erase_if(bindings, [&binding](const Binding& old) {
                return old.source == binding.source && old.argument == binding.argument;
            });
            bindings.push_back(binding);
        },
        stage);
}

Outbox Controller::takeOutput(const ParameterStore& store, double now) {
    lights_.update(patchbay_, store, outbox_.midi);
    feedback_.update(patchbay_, store, now, outbox_.osc);
    return std::exchange(outbox_, {});
}

Outbox Controller::farewell() {
    lights_.switchOff(outbox_.midi);
    return std::exchange(outbox_, {});
}

}  // namespace pvj

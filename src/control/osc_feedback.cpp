#include "control/osc_feedback.hpp"

#include "control/osc_router.hpp"

namespace pvj {
namespace {

using Controls = std::map<std::string, std::vector<OscArgument>>;

/// Where every bound OSC control should stand, in its sender's own range.
Controls boundControls(const Patchbay& patchbay, const ParameterStore& store) {
    Controls controls;
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        const Binding& binding = *patch.binding;
        // Controls told apart by `match` are another program's reports, not faders that could move.
        if (binding.source.kind != ControlKind::Osc || !binding.source.match.empty() || binding.step) continue;
        const std::optional<Target> target = store.resolve(binding.to);
        const Kind kind = target ? store.spec(*target).kind : Kind::Number;
        const bool hasNoPosition = kind == Kind::Color || (kind == Kind::Text && !binding.value);
        if ((target && store.spec(*target).role == Role::Action) || hasNoPosition || binding.mode == Mode::Trigger ||
            !patchbay.isActive(patch, store))
            continue;
        double position = 0;
        if (target && binding.value) {
            position = store.holds(*target, *binding.value) ? 1 : 0;
        } else if (target) {
            position = Scale(binding, store, *target).position(store.number(*target));
        }
        std::vector<OscArgument>& arguments = controls[binding.source.name];
        const std::size_t index = binding.argument.value_or(0);
        arguments.resize(std::max(arguments.size(), index + 1));
        arguments[index] = valueAt(position, binding.from, Taper::Linear);
    }
    return controls;
}

bool standsAt(const std::vector<OscArgument>& known, const std::vector<OscArgument>& wanted) {
    const auto near = [](const OscArgument& a, const OscArgument& b) {
        return std::holds_alternative<double>(b) && std::abs(std::get<double>(a) - std::get<double>(b)) < 1e-4;
    };
    return known.size() >= wanted.size() && std::equal(wanted.begin(), wanted.end(), known.begin(), near);
}

}  // namespace

void OscFeedback::heardFrom(std::uint32_t host, const ParameterStore& store, double now) {
    if (port_ == 0) return;
    if (!clients_.contains(host) && clients_.size() == kMaxClients) {
        clients_.erase(std::ranges::min_element(clients_, {}, [](const auto& entry) { return entry.second.heardAt; }));
    }
    const bool isNew = !clients_.contains(host);
    Client& client = clients_[host];
    if (isNew || now - client.heardAt > kStaleSeconds) resendAll(host, store);
    client.heardAt = now;
}

void OscFeedback::heardControl(std::uint32_t host, const OscMessage& message) {
    constexpr std::size_t kMaxControls = 4096;
    const auto client = clients_.find(host);
    if (client != clients_.end() && client->second.controls.size() < kMaxControls)
        client->second.controls[message.address] = message.arguments;
}

void OscFeedback::resendAll(std::uint32_t host, const ParameterStore& store) {
    const auto found = clients_.find(host);
    if (found == clients_.end()) return;
    found->second = {.heardAt = found->second.heardAt, .wantsBeat = found->second.wantsBeat};
    for (ParamId id = 0; id < store.size(); ++id)
        found->second.parameters.push_back({.revision = store[id].revision, .owed = true});
}

void OscFeedback::sendBeatTo(std::uint32_t host) {
    if (const auto client = clients_.find(host); client != clients_.end()) client->second.wantsBeat = true;
}

void OscFeedback::resendToEveryone(const ParameterStore& store) {
    for (const auto& entry : clients_) resendAll(entry.first, store);
}

std::vector<OscMessage> OscFeedback::changedParameters(std::uint32_t host, Client& client, const ParameterStore& store,
                                                       std::size_t maxMessages) {
    std::vector<OscMessage> messages;
    const std::size_t count = store.size();
    client.parameters.resize(count, {0, true});  // A stored scene adds parameters.
    const Origin own{Origin::Kind::Osc, host};
    for (std::size_t visited = 0; visited < count && messages.size() < maxMessages;
         ++visited, client.cursor = (client.cursor + 1) % count) {
        const ParamId id = client.cursor;
        const Parameter& parameter = store[id];
        const bool isBeatLight = client.wantsBeat && id == GlobalKey("/tempo/pulse").index;
        const bool isSent =
            isBeatLight || (parameter.spec->role != Role::Action && parameter.spec->role != Role::Telemetry);
        SentValue& known = client.parameters[id];
        const bool isNews = known.revision != parameter.revision ? parameter.origin != own : known.owed;
        known = {parameter.revision, false};
        if (!isSent || !isNews) continue;
        if (parameter.spec->kind == Kind::Color) {
            for (const Component component : {Component::Hue, Component::Saturation, Component::Brightness}) {
                messages.push_back({store.address({id, component}), {store.number({id, component})}});
            }
        }
        messages.push_back({store.address({id}), {oscValue(store, {id})}});
    }
    return messages;
}

void OscFeedback::update(const Patchbay& patchbay, const ParameterStore& store, double now,
                         std::vector<OscOutput>& out) {
    if (port_ == 0 || clients_.empty() || now - lastRound_ < kRoundSeconds * 0.95) return;
    lastRound_ = now;
    const Controls controls = boundControls(patchbay, store);
    for (auto& [host, client] : clients_) {
        std::size_t sent = 0;
        for (const auto& [address, arguments] : controls) {
            if (sent == kMaxPerRound / 2 || standsAt(client.controls[address], arguments)) continue;
            client.controls[address] = arguments;
            out.push_back({{host, port_}, {address, arguments}});
            ++sent;
        }
        // A colour is four messages.
        for (OscMessage& message : changedParameters(host, client, store, kMaxPerRound - sent - 3))
            out.push_back({{host, port_}, std::move(message)});
    }
}

}  // namespace pvj

#include "control/osc_feedback.hpp"

#include "control/osc_router.hpp"

namespace pvj {
namespace {

using Controls = std::map<std::string, std::vector<OscArgument>>;

/// Where every bound OSC control should stand, in its sender's own range.
Controls boundControls(const Patchbay& patchbay, const ShowParameters& show) {
    Controls controls;
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        const Binding& binding = *patch.binding;
        // Controls told apart by `match` are another program's reports, not faders that could move.
        if (binding.source.kind != ControlKind::Osc || !binding.source.match.empty() || binding.step) continue;
        const std::optional<Target> target = show.resolve(binding.to);
        const Kind kind = target ? show.spec(*target).kind : Kind::Number;
        const bool hasNoPosition = kind == Kind::Color || (kind == Kind::Text && !binding.value);
        if ((target && show.spec(*target).role == Role::Action) || hasNoPosition || binding.mode == Mode::Trigger ||
            !patchbay.isActive(patch, show))
            continue;
        double position = 0;
        if (target && binding.value) {
            position = show.holds(*target, *binding.value) ? 1 : 0;
        } else if (target) {
            position = Scale(binding, show, *target).position(show.number(*target));
        }
        std::vector<OscArgument>& arguments = controls[binding.source.name];
        const std::size_t index = binding.argument.value_or(0);
        arguments.resize(std::max(arguments.size(), index + 1));
        arguments[index] = valueAt(position, binding.from, Taper::Linear);
    }
    return controls;
}

/// The stores whose parameters are sent, each as a target in it. Looks that are not playing are not among them.
constexpr std::array<Target, 3> kSentStores{{{.holder = Holder::Show}, {.side = Side::Live}, {.side = Side::Cue}}};

/// Null for a cue that is off.
const ParameterStore* storeAt(Target place, const ShowParameters& show) {
    return place.holder == Holder::Show ? &show.showStore() : show.lookStore(place.side);
}

bool standsAt(const std::vector<OscArgument>& known, const std::vector<OscArgument>& wanted) {
    const auto near = [](const OscArgument& a, const OscArgument& b) {
        return std::holds_alternative<double>(b) && std::abs(std::get<double>(a) - std::get<double>(b)) < 1e-4;
    };
    return known.size() >= wanted.size() && std::equal(wanted.begin(), wanted.end(), known.begin(), near);
}

}  // namespace

void OscFeedback::heardFrom(std::uint32_t host, const ShowParameters& show, double now) {
    if (port_ == 0) return;
    if (!clients_.contains(host) && clients_.size() == kMaxClients) {
        clients_.erase(std::ranges::min_element(clients_, {}, [](const auto& entry) { return entry.second.heardAt; }));
    }
    const bool isNew = !clients_.contains(host);
    Client& client = clients_[host];
    if (isNew || now - client.heardAt > kStaleSeconds) resendAll(host, show);
    client.heardAt = now;
}

void OscFeedback::heardControl(std::uint32_t host, const OscMessage& message) {
    constexpr std::size_t kMaxControls = 4096;
    const auto client = clients_.find(host);
    if (client != clients_.end() && client->second.controls.size() < kMaxControls)
        client->second.controls[message.address] = message.arguments;
}

void OscFeedback::resendAll(std::uint32_t host, const ShowParameters& show) {
    const auto found = clients_.find(host);
    if (found == clients_.end()) return;
    found->second = {.heardAt = found->second.heardAt, .wantsBeat = found->second.wantsBeat};
    for (std::size_t index = 0; index < kSentStores.size(); ++index) {
        const ParameterStore* store = storeAt(kSentStores[index], show);
        for (ParamId id = 0; store != nullptr && id < store->size(); ++id)
            found->second.stores[index].push_back({.revision = (*store)[id].revision, .owed = true});
    }
}

void OscFeedback::sendBeatTo(std::uint32_t host) {
    if (const auto client = clients_.find(host); client != clients_.end()) client->second.wantsBeat = true;
}

std::vector<OscMessage> OscFeedback::changedParameters(std::uint32_t host, Client& client, const ShowParameters& show,
                                                       std::size_t maxMessages) {
    std::vector<OscMessage> messages;
    std::size_t count = 0;
    for (std::size_t index = 0; index < kSentStores.size(); ++index) {
        const ParameterStore* store = storeAt(kSentStores[index], show);
        client.stores[index].resize(store != nullptr ? store->size() : 0, {0, true});
        count += client.stores[index].size();
    }
    client.cursor %= count;
    const Origin own{Origin::Kind::Osc, host};
    for (std::size_t visited = 0; visited < count && messages.size() < maxMessages;
         ++visited, client.cursor = (client.cursor + 1) % count) {
        std::size_t index = 0;
        ParamId id = client.cursor;
        while (id >= client.stores[index].size()) id -= client.stores[index++].size();
        const Target target = kSentStores[index].with(id);
        const ParameterStore& store = *storeAt(target, show);
        const Parameter& parameter = store[id];
        // Every store has rows for all globals, and each of those is sent from the one store that uses it.
        const bool isInEveryStore =
            store.schema().ownerOf(id).section == Section::Global || parameter.spec->has(Trait::OfShow);
        if (isInEveryStore && parameter.spec->has(Trait::OfShow) != (target.holder == Holder::Show)) continue;
        const bool isBeatLight = client.wantsBeat && target.id == GlobalKey("/tempo/pulse").index;
        const bool isSent =
            isBeatLight || (parameter.spec->role != Role::Action && parameter.spec->role != Role::Telemetry);
        SentValue& known = client.stores[index][id];
        const bool isNews = known.revision != parameter.revision ? parameter.origin != own : known.owed;
        known = {parameter.revision, false};
        if (!isSent || !isNews) continue;
        if (parameter.spec->kind == Kind::Color) {
            for (const Component component : {Component::Hue, Component::Saturation, Component::Brightness}) {
                const Target part = target.with(id, component);
                messages.push_back({show.address(part), {show.number(part)}});
            }
        }
        messages.push_back({show.address(target), {oscValue(show, target)}});
    }
    return messages;
}

void OscFeedback::update(const Patchbay& patchbay, const ShowParameters& show, double now,
                         std::vector<OscOutput>& out) {
    if (port_ == 0 || clients_.empty() || now - lastRound_ < kRoundSeconds * 0.95) return;
    lastRound_ = now;
    const Controls controls = boundControls(patchbay, show);
    for (auto& [host, client] : clients_) {
        std::size_t sent = 0;
        for (const auto& [address, arguments] : controls) {
            if (sent == kMaxPerRound / 2 || standsAt(client.controls[address], arguments)) continue;
            client.controls[address] = arguments;
            out.push_back({{host, port_}, {address, arguments}});
            ++sent;
        }
        // A colour is four messages.
        for (OscMessage& message : changedParameters(host, client, show, kMaxPerRound - sent - 3))
            out.push_back({{host, port_}, std::move(message)});
    }
}

}  // namespace pvj

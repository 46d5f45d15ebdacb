#include "params/show_parameters.hpp"

namespace pvj {
namespace {

bool followsControls(std::string_view address) {
    const Address parsed = Address::parse(address);
    if (parsed.section == Section::Slot || parsed.section == Section::Selected) return true;
    return foldCase(address).starts_with("/selection/");
}

}  // namespace

Side ShowParameters::editedSide() const {
    const bool isCue = cueStore() != nullptr && number("/cue/on") != 0 && number("/cue/controls") != 0;
    return isCue ? Side::Cue : Side::Live;
}

std::optional<std::string_view> ShowParameters::withinCue(std::string_view address) const {
    if (takeCuePrefix(address)) return address;
    if (editedSide() == Side::Cue && followsControls(address)) return address;
    return std::nullopt;
}

std::optional<Target> ShowParameters::resolve(std::string_view address) const {
    const std::optional<std::string_view> inner = withinCue(address);
    if (!inner) return store().resolve(address);
    std::optional<Target> target = cueStore() != nullptr ? cueStore()->resolve(*inner) : std::nullopt;
    if (!target || cueStore()->spec(*target).has(Trait::SharedByLooks)) return std::nullopt;
    target->side = Side::Cue;
    return target;
}

std::optional<std::array<Target, 2>> ShowParameters::resolvePoint(const std::string& address) const {
    const std::optional<Target> x = resolve(address + kPointParts[0]);
    if (!x || !spec(*x).has(Trait::StartsPoint)) return std::nullopt;
    return std::array{*x, Target{.id = x->id + 1, .side = x->side}};
}

std::vector<Target> ShowParameters::match(std::string_view pattern) const {
    const std::optional<std::string_view> inner = withinCue(pattern);
    // A pattern under /cue may also name /cue/on and /cue/controls.
    std::vector<Target> targets = inner == pattern ? std::vector<Target>{} : store().match(pattern);
    if (!inner || cueStore() == nullptr) return targets;
    for (Target target : cueStore()->match(*inner)) {
        target.side = Side::Cue;
        if (!spec(target).has(Trait::SharedByLooks)) targets.push_back(target);
    }
    return targets;
}

std::string ShowParameters::address(Target target) const {
    return addressOn(target.side, storeOf(target).address(target));
}

std::string ShowParameters::addressAfterSwap(const std::string& before) const {
    std::string_view inner = before;
    if (takeCuePrefix(inner)) return std::string(inner);
    const std::optional<Target> target = store().resolve(before);
    if (!target) return addressOn(Side::Cue, before);
    const Schema::Owner owner = store().schema().ownerOf(target->id);
    const bool isOfOverlay = owner.section == Section::Layer &&
                             store().number(Target{store().schema().layerParameter(owner.index, "overlay")}) != 0;
    const bool staysLive = isOfOverlay || store().spec(*target).has(Trait::SharedByLooks);
    return staysLive ? before : addressOn(Side::Cue, before);
}

void sendSettings(const std::vector<Setting>& settings, const ShowParameters& show, CommandSink& sink) {
    for (const Command& command : commandsFor(settings, show.store())) sink.apply(command);
    std::vector<Setting> forCue;
    for (const Setting& setting : settings) {
        std::string_view address = setting.address;
        if (takeCuePrefix(address)) forCue.push_back({std::string(address), setting.value});
    }
    if (show.cueStore() == nullptr) return;
    for (Command command : commandsFor(forCue, *show.cueStore())) {
        command.target.side = Side::Cue;
        sink.apply(command);
    }
}

}  // namespace pvj

#include "params/show_parameters.hpp"

namespace pvj {
namespace {

bool followsControls(std::string_view address) {
    const Address parsed = Address::parse(address);
    if (parsed.section == Section::Slot || parsed.section == Section::Selected) return true;
    return foldCase(address).starts_with("/selection/");
}

}  // namespace

const ParameterStore& ShowParameters::storeOf(Target target) const {
    if (target.holder == Holder::OtherLook) return otherLookStore(target.side, target.otherLook);
    if (target.holder == Holder::Show) return showStore();
    const ParameterStore* ofLook = lookStore(target.side);
    // A cue that is off has no store, and can be asked only about what the show owns.
    return ofLook == nullptr || (*ofLook)[target.id].spec->has(Trait::OfShow) ? showStore() : *ofLook;
}

Side ShowParameters::editedSide() const {
    const bool isCue = lookStore(Side::Cue) != nullptr && number("/cue/on") != 0 && number("/cue/controls") != 0;
    return isCue ? Side::Cue : Side::Live;
}

std::optional<std::string_view> ShowParameters::withinCue(std::string_view address) const {
    if (takeCuePrefix(address)) return address;
    if (editedSide() == Side::Cue && followsControls(address)) return address;
    return std::nullopt;
}

std::optional<Target> ShowParameters::resolveOn(Side side, std::string_view address) const {
    if (lookStore(side) == nullptr) return std::nullopt;
    if (std::optional<Target> target = lookStore(side)->resolve(address)) {
        target->side = side;
        return side == Side::Cue && isOfShow(*target) ? std::nullopt : target;
    }
    if (std::optional<Target> target = side == Side::Live ? showStore().resolve(address) : std::nullopt) {
        target->holder = Holder::Show;
        return target;
    }
    for (const std::size_t look : otherLooksWith(side, address)) {
        const Target place{.side = side, .holder = Holder::OtherLook, .otherLook = look};
        if (const auto target = storeOf(place).resolve(address)) return place.with(target->id, target->component);
    }
    return std::nullopt;
}

std::optional<Target> ShowParameters::resolve(std::string_view address) const {
    const std::optional<std::string_view> inner = withinCue(address);
    return inner ? resolveOn(Side::Cue, *inner) : resolveOn(Side::Live, address);
}

std::optional<std::array<Target, 2>> ShowParameters::resolvePoint(const std::string& address) const {
    const std::optional<Target> x = resolve(address + kPointParts[0]);
    if (!x || !spec(*x).has(Trait::StartsPoint)) return std::nullopt;
    return std::array{*x, x->with(x->id + 1)};
}

std::vector<Target> ShowParameters::matchOn(Side side, std::string_view pattern) const {
    std::vector<Target> targets;
    if (lookStore(side) == nullptr) return targets;
    for (Target target : lookStore(side)->match(pattern)) {
        target.side = side;
        if (side == Side::Live || !isOfShow(target)) targets.push_back(target);
    }
    const auto addPartsOf = [&](Target place) {
        const ParameterStore& store = place.holder == Holder::Show ? showStore() : storeOf(place);
        for (const Target target : store.match(pattern)) {
            if (store.schema().ownerOf(target.id).section != Section::Global &&
                !store[target.id].spec->has(Trait::OfShow))
                targets.push_back(place.with(target.id, target.component));
        }
    };
    if (side == Side::Live) addPartsOf({.holder = Holder::Show});
    if (!targets.empty()) return targets;
    for (const std::size_t look : otherLooksWith(side, pattern))
        addPartsOf({.side = side, .holder = Holder::OtherLook, .otherLook = look});
    return targets;
}

std::vector<Target> ShowParameters::match(std::string_view pattern) const {
    const std::optional<std::string_view> inner = withinCue(pattern);
    // A pattern under /cue may also name /cue/on and /cue/controls.
    std::vector<Target> targets = inner == pattern ? std::vector<Target>{} : matchOn(Side::Live, pattern);
    if (inner) std::ranges::copy(matchOn(Side::Cue, *inner), std::back_inserter(targets));
    return targets;
}

std::string ShowParameters::address(Target target) const {
    return addressOn(target.side, storeOf(target).address(target));
}

std::string ShowParameters::addressAfterSwap(const std::string& before) const {
    std::string_view inner = before;
    if (takeCuePrefix(inner)) return std::string(inner);
    const std::optional<Target> target = resolveOn(Side::Live, before);
    return target && isOfShow(*target) ? before : addressOn(Side::Cue, before);
}

void sendSettings(std::vector<Setting> settings, const ShowParameters& show, CommandSink& sink) {
    const auto turnOf = [](const Setting& setting) {
        std::string_view address = setting.address;
        const bool isForCue = takeCuePrefix(address);
        const ParamSpec* spec = Schema::withoutSet().explain(address).spec;
        return std::pair(isForCue, spec != nullptr && spec->has(Trait::AppliesLast));
    };
    std::ranges::stable_sort(settings, {}, turnOf);
    for (const Setting& setting : settings) {
        if (const std::optional<Target> target = show.resolve(setting.address))
            sink.apply({.target = *target, .value = setting.value, .origin = {}});
    }
}

}  // namespace pvj

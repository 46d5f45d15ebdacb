#include "control/osc_router.hpp"

#include <fmt/core.h>

#include "params/address.hpp"
#include "params/pattern.hpp"

namespace pvj {
namespace {
/// In addresses looked at or changed. It keeps a flood of patterns to a few milliseconds of a frame.
constexpr std::size_t kPatternWorkPerFrame = 30000;
constexpr std::size_t kMaxReported = 20;
}  // namespace

OscArgument oscValue(const ShowParameters& show, Target target) {
    const ParamSpec& spec = show.spec(target);
    if (spec.kind == Kind::Choice && show.parameter(target).automatic) return std::string();
    if (spec.kind == Kind::Choice || spec.kind == Kind::Color) return toText(spec, show.portable(target));
    if (spec.kind == Kind::Text) return show.storeOf(target).text(target.id);
    if (spec.kind == Kind::Number) return show.number(target);
    return static_cast<int>(std::clamp(show.number(target), -2e9, 2e9));
}

bool OscRouter::admitPattern(const ShowParameters& show) {
    patternWork_ += 2 * (show.lookStore(Side::Live)->layerCount() + show.showStore().layerCount()) + 50;
    if (patternWork_ <= kPatternWorkPerFrame) return true;
    log_.warnOnce("OSC: too many address patterns in one frame; some were dropped");
    return false;
}

std::vector<Target> OscRouter::targetsOf(const std::string& address, const ShowParameters& show) {
    if (const std::optional<Target> target = show.resolve(address)) return {*target};
    if (!isPattern(address) || !admitPattern(show)) return {};
    std::vector<Target> targets = show.match(address);
    patternWork_ += targets.size();
    return targets;
}

bool OscRouter::route(const OscMessage& message, const OscEvent& event, const ControlContext& context,
                      std::vector<OscOutput>& replies) {
    if (message.address == "/get") {
        const auto* asked = message.arguments.empty() ? nullptr : std::get_if<std::string>(message.arguments.data());
        if (asked == nullptr) return false;
        if (const auto point = context.show.resolvePoint(*asked)) {
            replies.push_back(
                {event.sender,
                 {*asked, {oscValue(context.show, point->front()), oscValue(context.show, point->back())}}});
        }
        for (const Target target : targetsOf(*asked, context.show)) {
            replies.push_back(
                {event.sender,
                 {isPattern(*asked) ? context.show.address(target) : *asked, {oscValue(context.show, target)}}});
        }
        return true;
    }
    std::vector<Target> targets = targetsOf(message.address, context.show);
    // A point takes its x and its y in one message, as an XY pad sends them.
    const auto point = targets.empty() ? context.show.resolvePoint(message.address) : std::nullopt;
    if (point) targets = {point->front(), point->back()};
    // A command may bring on another look, so each further target is found anew by its address.
    std::vector<std::string> addresses(targets.size());
    for (std::size_t index = 1; index < targets.size(); ++index)
        addresses[index] = context.show.address(targets[index]);
    for (std::size_t index = 0; index < targets.size(); ++index) {
        const std::optional<Target> found = index == 0 ? targets.front() : context.show.resolve(addresses[index]);
        if (!found) continue;
        const Target target = *found;
        const std::size_t skipped = point && index == 1 && !message.arguments.empty() ? 1 : 0;
        const std::span<const OscArgument> arguments = std::span(message.arguments).subspan(skipped);
        if (const std::optional<Value> value = valueFrom(arguments, context.show.spec(target).kind)) {
            if (const auto* text = std::get_if<std::string>(&*value); text != nullptr && !isPattern(message.address))
                reportIfUnreadable(target, *text, context.show);
            context.sink.apply({.target = target,
                                .value = *value,
                                .origin = {Origin::Kind::Osc, event.sender.host},
                                .age = context.now - event.time});
        }
    }
    return !targets.empty();
}

bool OscRouter::isWorthReporting(const std::string& address) {
    return reported_.size() < kMaxReported && address.size() <= kLongestPattern && reported_.insert(address).second;
}

void OscRouter::reportIfUnreadable(Target target, const std::string& text, const ShowParameters& show) {
    const ParamSpec& spec = show.spec(target);
    if (spec.kind != Kind::Color && spec.kind != Kind::Choice && spec.kind != Kind::Text) return;
    const ParsedValue parsed = parseValue(spec, show.storeOf(target).choices(spec), text);
    if (!parsed.value && isWorthReporting(show.address(target)))
        log_.warn(fmt::format("OSC: {}: {}", show.address(target), parsed.problem));
}

void OscRouter::reportUnknown(const std::string& address, const ShowParameters& show) {
    if (!isWorthReporting(address)) return;
    std::string_view inner = address;
    const bool isForCue = takeCuePrefix(inner);
    const bool hasCue = show.lookStore(Side::Cue) != nullptr;
    const AddressMeaning meaning =
        show.lookStore(isForCue && hasCue ? Side::Cue : Side::Live)->schema().explain(address);
    const std::optional<Target> live = isForCue ? show.resolve(inner) : std::nullopt;
    const Section section = meaning.address.section;
    if (meaning.spec == nullptr) {
        log_.warn("OSC: " + meaning.problem);
    } else if (isForCue && !hasCue) {
        log_.warn(fmt::format("OSC: {}: the cue is off; send /cue/on 1 first", address));
    } else if (live && show.isOfShow(*live)) {
        log_.warn(fmt::format("OSC: {}: an overlay belongs to the whole show, so send it without /cue", address));
    } else if (!meaning.lacking.empty()) {
        log_.warn(fmt::format("OSC: {}: this set has no {}{}", address, meaning.lacking, meaning.hint));
    } else if (section != Section::Slot && section != Section::Selected) {
        log_.warn(
            fmt::format("OSC: {}: this set has no {} '{}'", address, sectionWord(section), meaning.address.owner));
    }
}

}  // namespace pvj

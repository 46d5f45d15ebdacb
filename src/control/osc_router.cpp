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

OscArgument oscValue(const ParameterStore& store, Target target) {
    const ParamSpec& spec = store.spec(target);
    if (spec.kind == Kind::Choice && store[target.id].automatic) return std::string();
    if (spec.kind == Kind::Choice || spec.kind == Kind::Color) return toText(spec, store.portable(target));
    if (spec.kind == Kind::Text) return store.text(target.id);
    if (spec.kind == Kind::Number) return store.number(target);
    return static_cast<int>(std::clamp(store.number(target), -2e9, 2e9));
}

bool OscRouter::admitPattern(const ParameterStore& store) {
    patternWork_ += 2 * store.layerCount() + 50;
    if (patternWork_ <= kPatternWorkPerFrame) return true;
    log_.warnOnce("OSC: too many address patterns in one frame; some were dropped");
    return false;
}

std::vector<Target> OscRouter::targetsOf(const std::string& address, const ParameterStore& store) {
    if (const std::optional<Target> target = store.resolve(address)) return {*target};
    if (!isPattern(address) || !admitPattern(store)) return {};
    std::vector<Target> targets = store.match(address);
    patternWork_ += targets.size();
    return targets;
}

bool OscRouter::route(const OscMessage& message, const OscEvent& event, const ControlContext& context,
                      std::vector<OscOutput>& replies) {
    if (message.address == "/get") {
        const auto* asked = message.arguments.empty() ? nullptr : std::get_if<std::string>(message.arguments.data());
        if (asked == nullptr) return false;
        if (const auto point = context.store.resolvePoint(*asked)) {
            replies.push_back(
                {event.sender,
                 {*asked, {oscValue(context.store, point->front()), oscValue(context.store, point->back())}}});
        }
        for (const Target target : targetsOf(*asked, context.store)) {
            replies.push_back(
                {event.sender,
                 {isPattern(*asked) ? context.store.address(target) : *asked, {oscValue(context.store, target)}}});
        }
        return true;
    }
    std::vector<Target> targets = targetsOf(message.address, context.store);
    // A point takes its x and its y in one message, as an XY pad sends them.
    const auto point = targets.empty() ? context.store.resolvePoint(message.address) : std::nullopt;
    if (point) targets = {point->front(), point->back()};
    for (const Target target : targets) {
        const std::size_t skipped = point && target == point->back() && !message.arguments.empty() ? 1 : 0;
        const std::span<const OscArgument> arguments = std::span(message.arguments).subspan(skipped);
        if (const std::optional<Value> value = valueFrom(arguments, context.store.spec(target).kind)) {
            if (const auto* text = std::get_if<std::string>(&*value); text != nullptr && !isPattern(message.address))
                reportIfUnreadable(target, *text, context.store);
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

void OscRouter::reportIfUnreadable(Target target, const std::string& text, const ParameterStore& store) {
    const ParamSpec& spec = store.spec(target);
    if (spec.kind != Kind::Color && spec.kind != Kind::Choice && spec.kind != Kind::Text) return;
    const ParsedValue parsed = parseValue(spec, store.choices(spec), text);
    if (!parsed.value && isWorthReporting(store.address(target)))
        log_.warn(fmt::format("OSC: {}: {}", store.address(target), parsed.problem));
}

void OscRouter::reportUnknown(const std::string& address, const Schema& schema) {
    if (!isWorthReporting(address)) return;
    const AddressMeaning meaning = schema.explain(address);
    const Section section = meaning.address.section;
    if (meaning.spec == nullptr) {
        log_.warn("OSC: " + meaning.problem);
    } else if (!meaning.lacking.empty()) {
        log_.warn(fmt::format("OSC: {}: this set has no {}{}", address, meaning.lacking, meaning.hint));
    } else if (section != Section::Slot && section != Section::Selected) {
        log_.warn(
            fmt::format("OSC: {}: this set has no {} '{}'", address, sectionWord(section), meaning.address.owner));
    }
}

}  // namespace pvj

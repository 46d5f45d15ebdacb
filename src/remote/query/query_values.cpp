#include "remote/query/query_values.hpp"

namespace pvj {
namespace {

bool areSameMemories(const LookMemories& a, const LookMemories& b) {
    const auto isSame = [](const auto& one, const auto& other) { return one.second.isSameObject(other.second); };
    return std::ranges::equal(a, b, isSame);
}

TypedOscValue typedValueOf(const ParameterStore& store, Target target) {
    const double number = store.number(target);
    switch (store.spec(target).kind) {
        case Kind::Number: return number;
        case Kind::Switch: return number != 0;
        case Kind::Color: return std::get<Color>(store[target.id].value);
        case Kind::Text: return store.text(target.id);
        case Kind::Choice: return toText(store.spec(target), store.portable(target));
        default: return static_cast<int>(std::clamp(number, -2e9, 2e9));
    }
}

}  // namespace

void QueryValues::use(std::shared_ptr<const ShowView> live, std::shared_ptr<const ShowView> cue) {
    const bool isSameSet = live_ && live_->set.isSameObject(live->set);
    if (!isSameSet) wholeSchema_ = schemaOf(*live->set);
    if (!isSameSet || !areSameMemories(live_->otherLooks, live->otherLooks)) {
        ParameterStore& store = otherLooks_.emplace(wholeSchema_);
        for (const auto& [look, memory] : live->otherLooks) {
            for (const Command& command : commandsFor(memory->settings, store))
                store.set(command.target, command.value);
        }
    }
    live_ = std::move(live);
    cue_ = std::move(cue);
}

std::optional<QueryValues::Reading> QueryValues::read(const std::string& address) const {
    std::string_view inDeck = address;
    std::array<const ParameterStore*, 2> stores{&live_->store, &otherLooks_.value()};
    if (takeCuePrefix(inDeck)) stores = {cue_ ? &cue_->store : nullptr, nullptr};
    for (const ParameterStore* store : stores) {
        const std::optional<Target> target = store != nullptr ? store->resolve(inDeck) : std::nullopt;
        if (!target) continue;
        const bool isAction = store->spec(*target).role == Role::Action;
        return Reading{.value = isAction ? std::nullopt : std::optional(typedValueOf(*store, *target)),
                       .knob = store->knob(*target)};
    }
    return std::nullopt;
}

std::map<std::string, Range> QueryValues::changingKnobs() const {
    std::map<std::string, Range> knobs;
    const ParameterStore& store = live_->store;
    for (ParamId id = 0; id < store.size(); ++id) {
        const Parameter& parameter = store[id];
        if (parameter.knob != parameter.spec->knob || parameter.spec->has(Trait::TakesName))
            knobs[store.address({id})] = parameter.knob;
    }
    return knobs;
}

}  // namespace pvj

#include "show/parameter_values.hpp"

#include <cassert>

namespace pvj {

Value ParameterValues::shown(ParamId id) const {
    const auto found = glides_.find(id);
    if (found == glides_.end()) return store_[id].value;
    const Glide& glide = found->second;
    return between(store_[id].value, glide.from, glide.secondsLeft / glide.seconds);
}

std::vector<Setting> ParameterValues::settings(bool (*wanted)(const ParamSpec&)) const {
    std::vector<Setting> settings;
    for (ParamId id = 0; id < store_.size(); ++id) {
        if (wanted(*store_[id].spec)) settings.push_back({store_.address({id}), store_.portable({id})});
    }
    return settings;
}

bool ParameterValues::set(const Command& command) {
    const ParamId id = command.target.id;
    const Value before = shown(id);
    const bool wasMorphing = morphs_.erase(id) > 0;
    if (!store_.set(command.target, command.value, command.origin)) return false;

    // A knob that is moved in mid-morph takes over, and the picture glides to it from where the morph had got to.
    constexpr double kTakeOverSeconds = 0.3;
    const bool takesOver = wasMorphing && command.origin.kind != Origin::Kind::Show;
    if (store_[id].spec->glides())
        startGlide(id, before, takesOver ? std::max(command.glide, kTakeOverSeconds) : command.glide);
    return true;
}

void ParameterValues::startGlide(ParamId id, const Value& from, double seconds) {
    assert(store_[id].spec->continuous() && from.index() == store_[id].value.index());
    if (seconds <= 0) {
        glides_.erase(id);
        return;
    }
    Glide& glide = glides_[id];
    const double length = std::max(seconds, glide.secondsLeft);
    glide = {.from = from, .secondsLeft = length, .seconds = length};
}

void ParameterValues::startMorph(ParamId id, const Value& from, Duration length, double progress) {
    assert(store_[id].spec->continuous() && length.amount > 0);
    morphs_[id] = {.from = from, .to = store_[id].value, .length = length, .progress = progress};
    glides_.erase(id);
    store_.set(Target{id}, from);
}

void ParameterValues::advance(double seconds, const MusicalTime& music) {
    double slowest = 1;
    for (auto& [id, morph] : morphs_) {
        morph.progress = progressAfter(morph.progress, morph.length, seconds, music);
        store_.set(Target{id}, between(morph.from, morph.to, smoothstep(0, 1, morph.progress)));
        slowest = std::min(slowest, morph.progress);
    }
    std::erase_if(morphs_, [](const auto& entry) { return entry.second.progress >= 1; });
    store_.set("/scene/progress", slowest);

    for (auto& entry : glides_) entry.second.secondsLeft -= std::abs(seconds);
    std::erase_if(glides_, [](const auto& entry) { return entry.second.secondsLeft <= 0; });
}

void ParameterValues::copyFrom(const ParameterValues& other, ParamId id) {
    const auto copy = [id](const auto& from, auto& to) {
        to.erase(id);
        if (const auto found = from.find(id); found != from.end()) to.insert(*found);
    };
    store_.set(Target{id}, other.store_[id].value, other.store_[id].origin);
    copy(other.glides_, glides_);
    copy(other.morphs_, morphs_);
}

ParameterStates ParameterValues::capture() const {
    ParameterStates states;
    for (ParamId id = 0; id < store_.size(); ++id) {
        if (store_.isAtDefault(id) && !glides_.contains(id) && !morphs_.contains(id)) continue;
        const Parameter& parameter = store_[id];
        ParameterState state{.value = parameter.value, .automatic = parameter.automatic};
        if (parameter.spec->kind == Kind::Choice) state.value = store_.portable({id});
        if (parameter.spec->kind == Kind::Color) state.hsv = parameter.hsv;
        if (glides_.contains(id)) state.glide = glides_.at(id);
        if (morphs_.contains(id)) state.morph = morphs_.at(id);
        states.emplace(store_.address({id}), std::move(state));
    }
    return states;
}

void ParameterValues::restore(const ParameterStates& states) {
    for (const auto& [address, state] : states) {
        if (const std::optional<ParamId> id = store_.schema().findExact(address)) restoreOne(*id, state);
    }
}

void ParameterValues::restoreOne(ParamId id, const ParameterState& state) {
    const ParamSpec& spec = *store_[id].spec;
    store_.set(Target{id}, state.value);
    if (state.automatic && !spec.automaticWord.empty()) store_.set(Target{id}, spec.automaticWord);
    if (state.hsv) store_.setHsv(id, *state.hsv);

    // An input may have been declared anew as another kind since the state was captured.
    const auto fits = [&](const Value& value) { return spec.glides() && value.index() == store_[id].value.index(); };
    if (state.glide && fits(state.glide->from) && state.glide->seconds > 0) glides_[id] = *state.glide;
    if (state.morph && fits(state.morph->from) && fits(state.morph->to)) morphs_[id] = *state.morph;
}

}  // namespace pvj

#include "show/look/parameter_values.hpp"

#include <cassert>

namespace pvj {

Value ParameterValues::shown(ParamId id) const {
    const auto found = glides_.find(id);
    if (found == glides_.end()) return store_[id].value;
    const Glide& glide = found->second;
    return between(store_[id].value, glide.from, glide.secondsLeft / glide.seconds);
}

bool ParameterValues::hasGlideAmong(Schema::IdRange ids) const {
    const auto first = glides_.lower_bound(ids.first);
    return first != glides_.end() && first->first < ids.end;
}

Setting ParameterValues::destination(ParamId id) const {
    const auto morph = morphs_.find(id);
    return {store_.address({id}), morph != morphs_.end() ? morph->second.to : store_.portable({id})};
}

bool ParameterValues::restsAtDefault(ParamId id) const {
    const Parameter& parameter = store_[id];
    if (const auto morph = morphs_.find(id); morph != morphs_.end())
        return parameter.spec->automaticWord.empty() && morph->second.to == parameter.spec->defaultValue;
    return parameter.automatic ||
           (parameter.spec->automaticWord.empty() && parameter.value == parameter.spec->defaultValue);
}

double ParameterValues::morphProgress() const {
    double slowest = 1;
    for (const auto& entry : morphs_) slowest = std::min(slowest, entry.second.progress);
    return slowest;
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
    for (auto& [id, morph] : morphs_) {
        morph.progress = progressAfter(morph.progress, morph.length, seconds, music);
        store_.set(Target{id}, between(morph.from, morph.to, smoothstep(0, 1, morph.progress)));
    }
    std::erase_if(morphs_, [](const auto& entry) { return entry.second.progress >= 1; });

    for (auto& entry : glides_) entry.second.secondsLeft -= std::abs(seconds);
    std::erase_if(glides_, [](const auto& entry) { return entry.second.secondsLeft <= 0; });
}

void ParameterValues::capture(ParamId id, ParameterStates& states) const {
    if (store_.isAtDefault(id) && !glides_.contains(id) && !morphs_.contains(id)) return;
    const Parameter& parameter = store_[id];
    ParameterState state{.value = parameter.value, .automatic = parameter.automatic};
    if (parameter.spec->kind == Kind::Choice) state.value = store_.portable({id});
    if (parameter.spec->kind == Kind::Color) state.hsv = parameter.hsv;
    if (glides_.contains(id)) state.glide = glides_.at(id);
    if (morphs_.contains(id)) state.morph = morphs_.at(id);
    states.emplace(store_.address({id}), std::move(state));
}

void ParameterValues::restore(ParamId id, const ParameterState& state) {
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

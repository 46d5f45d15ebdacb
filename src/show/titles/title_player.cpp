#include "show/titles/title_player.hpp"

#include "show/set/acts.hpp"

namespace pvj {
namespace {

/// Gives a title of the set the form that it has now. Returns false if the set has lost it.
bool followSet(TitleDescription& title, const Set& set) {
    if (title.name.empty()) return true;
    const std::optional<std::size_t> index = indexNamed(set.titles, title.name);
    if (index) title = set.titles[*index];
    return index.has_value();
}

/// A hold that ends just after a beat must not keep the title for one more.
bool hasHoldEnded(const TitlePlayer::Showing& on, Quantize quantize, const MusicalTime& music) {
    constexpr double kSlackBeats = 0.25;
    if (!on.title.hold) return false;
    const Duration hold = *on.title.hold;
    const double beatsOver =
        hold.unit == TimeUnit::Seconds ? (on.seconds - hold.amount) * music.bpm / 60 : on.beats - hold.beats(music);
    return quantize == Quantize::None ? beatsOver >= 0 : beatsOver >= -kSlackBeats && isOnGrid(Quantize::Beat, music);
}

TitleMoment momentOf(const TitlePlayer::Showing& on) {
    return {.entered = on.isWhole ? 1 : saturate(on.beats / entryLength(on.title.style)),
            .left = on.left.value_or(0),
            .beats = on.beats};
}

}  // namespace

TitlePlayer::TitlePlayer(State state, const Set& set) : state_(std::move(state)) {
    if (state_.on && !followSet(state_.on->title, set)) state_.on->isToLeave = true;
    if (state_.waiting && !followSet(*state_.waiting, set)) state_.waiting.reset();
}

const TitleDescription* TitlePlayer::staying() const {
    return state_.on && !state_.on->isToLeave && !state_.on->left ? &state_.on->title : nullptr;
}

void TitlePlayer::hide() {
    state_.waiting.reset();
    if (state_.on) state_.on->isToLeave = true;
}

void TitlePlayer::show(const TitleDescription& title, bool atOnce) {
    if (!title.name.empty()) state_.last = title.name;
    // A second press, or a client that sends its text again, leaves the title as it is.
    if ((staying() != nullptr && *staying() == title) || state_.waiting == title) return;
    hide();
    state_.isDue = false;
    if (atOnce) {
        state_.on = {.title = title, .isWhole = true};
    } else {
        state_.waiting = title;
    }
}

void TitlePlayer::act(ParamId id, const Value& value, bool atOnce, const Set& set, ParameterStore& store) {
    const Schema::Owner owner = store.schema().ownerOf(id);
    if (owner.section == Section::Title) {
        show(set.titles[owner.index], atOnce);
    } else if (id == GlobalKey("/title/show").index) {
        if (const std::optional<std::size_t> index = indexChosenBy(set.titles, value)) show(set.titles[*index], atOnce);
    } else if (id == GlobalKey("/title/next").index && !set.titles.empty()) {
        const auto next = static_cast<std::size_t>(numberFromOne(indexNamed(set.titles, state_.last)));
        show(set.titles[next % set.titles.size()], atOnce);
    } else if (id == GlobalKey("/title/text").index && !trim(store.text(id)).empty()) {
        show({.text = store.text(id), .style = static_cast<TitleStyle>(store.number("/title/style"))}, atOnce);
    } else if (id == GlobalKey("/title/text").index || id == GlobalKey("/title/hide").index) {
        hide();
        if (atOnce) state_.on.reset();
    } else {
        return;
    }
    report(set, store);
}

void TitlePlayer::followAct(const std::string& ending, const std::string& starting, bool atOnce, const Set& set,
                            ParameterStore& store) {
    if (const std::optional<std::size_t> index = indexAddressedAs(set.titles, starting)) {
        show(set.titles[*index], atOnce);
    } else if (wanted() != nullptr && !ending.empty() && sameName(wanted()->name, ending)) {
        hide();
        if (atOnce) state_.on.reset();
    }
    report(set, store);
}

void TitlePlayer::moveOn(const LookFrame& frame, Quantize quantize) {
    const MusicalTime& music = frame.music;
    const bool isOnLine = isOnGrid(quantize, music);
    state_.isDue = state_.waiting && (state_.isDue || isOnLine);
    if (!state_.on) return;

    Showing& on = *state_.on;
    on.beats += music.stride;
    on.seconds += std::abs(frame.input.seconds);
    if (on.left) {
        // The next title does not wait for a long exit.
        const double length = state_.isDue ? 1 : exitLength(on.title.style);
        on.left = progressAfter(*on.left, {length, TimeUnit::Beats}, frame.input.seconds, music);
        if (*on.left >= 1) state_.on.reset();
    } else if ((on.isToLeave && isOnLine) || hasHoldEnded(on, quantize, music)) {
        on.left = 0;
    }
}

std::vector<Portal> TitlePlayer::advance(const LookFrame& frame, const Set& set, ParameterStore& store) {
    if (!state_.on && !state_.waiting) return {};
    const double aspect = frame.input.outputAspect;
    moveOn(frame, static_cast<Quantize>(store.number("/title/quantize")));
    if (state_.waiting) {
        const bool isReady = titlePortals(*state_.waiting, {}, aspect, frame.loader).has_value();
        if (isReady && state_.isDue && !state_.on) {
            state_.on = {.title = *state_.waiting};
            state_.waiting.reset();
            state_.isDue = false;
        }
    }
    report(set, store);
    if (!state_.on) return {};
    return titlePortals(state_.on->title, momentOf(*state_.on), aspect, frame.loader).value_or(std::vector<Portal>{});
}

void TitlePlayer::report(const Set& set, ParameterStore& store) const {
    const TitleDescription* on = state_.on && !state_.on->left ? &state_.on->title : nullptr;
    const std::optional<std::size_t> current = on != nullptr ? indexNamed(set.titles, on->name) : std::nullopt;
    store.setKnob(GlobalKey("/title/show").index, knobOfChooser(set.titles.size()));
    store.set("/title/current", numberFromOne(current));
    store.set("/title/waiting",
              numberFromOne(state_.waiting ? indexNamed(set.titles, state_.waiting->name) : std::nullopt));
    for (std::size_t title = 0; title < set.titles.size(); ++title)
        store.set(Target{store.schema().titleParameter(title, "active")}, title == current ? 1.0 : 0.0);

    // The text reads empty once its words have gone, so that a client's field shows the truth.
    if (wanted() == nullptr || !wanted()->name.empty()) store.set(Target{GlobalKey("/title/text").index}, "");
}

PadState TitlePlayer::padState(const Value& choice, const Set& set) const {
    const std::optional<std::size_t> index = indexChosenBy(set.titles, choice);
    if (!index) return PadState::Empty;
    const std::string& name = set.titles[*index].name;
    if (state_.waiting && state_.waiting->name == name) return PadState::Waiting;
    return staying() != nullptr && staying()->name == name ? PadState::Playing : PadState::Idle;
}

}  // namespace pvj

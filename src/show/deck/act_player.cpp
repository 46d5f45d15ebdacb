#include "show/deck/act_player.hpp"

namespace pvj {

ActPlayer::ActPlayer(const Set& set, const std::string& waiting)
    : acts_(actsOf(set)), waiting_(indexNamed(acts_, waiting) ? waiting : "") {}

std::optional<ActDescription> ActPlayer::chosenBy(ParamId id, const Value& value, const Schema& schema,
                                                  const std::string& current) const {
    if (acts_.empty() || value == Value(0.0)) return std::nullopt;
    const Schema::Owner owner = schema.ownerOf(id);
    if (owner.section == Section::Act) return acts_[owner.index];
    if (id == GlobalKey("/act/start").index) {
        const std::optional<std::size_t> index = indexChosenBy(acts_, value);
        return index ? std::optional(acts_[*index]) : std::nullopt;
    }
    // Two quick presses of "next" go two acts on.
    const auto from = static_cast<std::int64_t>(indexNamed(acts_, waiting_.empty() ? current : waiting_).value_or(0));
    const int step = id == GlobalKey("/act/next").index ? 1 : -1;
    return acts_[static_cast<std::size_t>(wrapIndex(from + step, std::ssize(acts_)))];
}

std::optional<ActDescription> ActPlayer::takeDue(Quantize quantize, const MusicalTime& music) {
    if (waiting_.empty() || !isOnGrid(quantize, music)) return std::nullopt;
    return acts_[indexNamed(acts_, std::exchange(waiting_, "")).value()];
}

void ActPlayer::report(const std::string& current, ParameterStore& store) const {
    store.setKnob(GlobalKey("/act/start").index, knobOfChooser(acts_.size()));
    store.set("/act/current", numberFromOne(indexNamed(acts_, current)));
    store.set("/act/waiting", numberFromOne(indexNamed(acts_, waiting_)));
    for (std::size_t act = 0; act < acts_.size(); ++act)
        store.set(Target{store.schema().actParameter(act, "active")}, acts_[act].name == current ? 1.0 : 0.0);
}

}  // namespace pvj

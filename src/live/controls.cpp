#include "live/controls.hpp"
#include "show/set/words.hpp"

namespace pvj {

namespace {

/// Nothing for an edit that renames nothing that a binding could name.
std::optional<Renaming> renamingIn(const ShowEdit& change) {
    const auto of = [](Section section, const std::string& from, const std::string& to) {
        return Renaming{.section = section, .from = nameInAddress(from), .to = nameInAddress(to)};
    };
    if (const auto* layer = std::get_if<RenameLayer>(&change)) return of(Section::Layer, layer->name, layer->newName);
    if (const auto* scene = std::get_if<RenameScene>(&change)) return of(Section::Scene, scene->name, scene->newName);
    if (const auto* act = std::get_if<SetAct>(&change)) return of(Section::Act, act->name, act->act.name);
    if (const auto* title = std::get_if<SetTitle>(&change)) return of(Section::Title, title->name, title->title.name);
    if (const auto* palette = std::get_if<RenamePalette>(&change))
        return Renaming{.section = Section::Global, .from = palette->name, .to = palette->newName};
    return std::nullopt;
}

}  // namespace

Controls::Controls(SetSession& session, CommandSink& sink, const Mapping& learned, History& history, Disk& disk)
    : session_(session),
      sink_(sink),
      history_(history),
      controller_(disk.log, 0),
      learnedFile_(disk),
      keptLearned_(learned),
      swaps_(session.show().swaps()) {
    controller_.setMappings(session.mappings());
    controller_.setLearned(learned);
}

void Controls::follow() {
    const Show& show = session_.show();
    if (std::exchange(swaps_, show.swaps()) != show.swaps()) controller_.followSwap(show);
    if (session_.mappings() == controller_.patchbay().mappings()) return;
    releaseAll(0);
    controller_.setMappings(session_.mappings());
    ++generation_;
}

void Controls::followFiles(std::uint16_t feedbackPort) {
    if (const std::optional<Mapping> learned = learnedFile_.takeReloaded()) useLearned(*learned);
    controller_.setFeedbackPort(feedbackPort);
}

void Controls::useLearned(const Mapping& learned) {
    if (learned == controller_.patchbay().learned()) return;
    releaseAll(0);
    controller_.setLearned(keptLearned_ = learned);
    ++generation_;
}

void Controls::keep(const std::string& stepName, std::vector<Binding> ofSet, Side side) {
    const bool hasLearnedChanged = controller_.takeLearnedChange();
    const std::vector<Binding> ofSetBefore = session_.bindings(side);
    if (!hasLearnedChanged && ofSet == ofSetBefore) return;
    const Mapping before = std::exchange(keptLearned_, controller_.patchbay().learned());
    if (hasLearnedChanged) learnedFile_.save(keptLearned_);
    session_.setBindings(ofSet, side);
    ++generation_;
    if (stepName.empty()) return;

    const auto move = [this, before, after = keptLearned_, ofSetBefore, ofSetAfter = std::move(ofSet),
                       set = session_.idOfSet(side)](History::Direction direction) {
        const bool undoes = direction == History::Direction::Undo;
        if (before != after) {
            useLearned(undoes ? before : after);
            learnedFile_.save(keptLearned_);
        }
        for (const Side each : session_.sides()) {
            if (session_.idOfSet(each) != set) continue;
            session_.setBindings(mergeBindings(undoes ? ofSetAfter : ofSetBefore, session_.bindings(each),
                                               undoes ? ofSetBefore : ofSetAfter),
                                 each);
        }
    };
    history_.add({.name = stepName, .move = move});
}

void Controls::finishInput(double now) {
    const std::string address = controller_.learningFor();
    const std::optional<Binding> forSet = controller_.finishInput(context(now));
    if (!forSet && controller_.patchbay().learned() == keptLearned_) return;
    const Side side = orLive(learningSide_);
    std::vector<Binding> ofSet = session_.bindings(side);
    if (forSet) {
        std::erase_if(ofSet, [&forSet](const Binding& old) { return shareControl(old, *forSet); });
        ofSet.push_back(*forSet);
    }
    keep(address.empty() ? "" : "learn a control for " + wordsFor(address, *session_.show().set(side)),
         std::move(ofSet), side);
    follow();
}

void Controls::releaseInCue() {
    for (const Patchbay::Patch& patch : controller_.patchbay().patches()) patch.response.releaseInCue(context(0));
}

bool Controls::learn(const request::Learn& wanted, Side side, double now) {
    // A performer who goes on to the next control has finished with the last, so its quiet moment is not waited for.
    constexpr double kLongerThanAnyWait = 10;
    if (!wanted.address.empty() && !controller_.learningFor().empty()) finishInput(now + kLongerThanAnyWait);
    learningSide_ = side;
    if (controller_.learn(wanted.address, session_.show(), wanted.value, wanted.holds, wanted.home)) return true;
    controller_.cancelLearning();
    return wanted.address.empty();
}

// A learned binding silences the set's on its control. So when one of a control's bindings moves to the set, the
// others move with it.
void Controls::edit(const request::EditBindings& wanted, Side side, double now) {
    std::vector<Binding> ofSet = session_.bindings(side);
    std::vector<Binding> added = wanted.home == BindingHome::Set ? wanted.added : std::vector<Binding>{};
    std::vector<Binding> removed = wanted.removed;
    for (const Binding& learned : keptLearned_.bindings) {
        const auto hasItsControl = [&learned](const Binding& binding) { return shareControl(binding, learned); };
        if (std::ranges::none_of(added, hasItsControl) || std::ranges::count(removed, learned) > 0) continue;
        added.push_back(learned);
        removed.push_back(learned);
    }

    // An edited binding keeps its place in the list.
    auto place = removed.empty() ? ofSet.end() : std::ranges::find(ofSet, removed.front());
    for (const Binding& binding : added) {
        if (std::ranges::count(ofSet, binding) == 0) place = ofSet.insert(place, binding) + 1;
    }
    std::erase_if(ofSet, [&](const Binding& binding) {
        return std::ranges::count(removed, binding) > 0 && std::ranges::count(added, binding) == 0;
    });

    controller_.editBindings(removed, wanted.home == BindingHome::Machine ? wanted.added : std::vector<Binding>{},
                             context(now));
    keep(wanted.added.empty() ? "remove a learned control" : "change a binding", std::move(ofSet), side);
}

void Controls::followRename(const ShowEdit& change, Side side, double now) {
    const std::optional<Renaming> renaming = renamingIn(change);
    if (!renaming || renaming->from == renaming->to) return;
    controller_.editBindings({}, bindingsForNewName(bindingsOutsideSet(controller_.patchbay()), *renaming),
                             context(now));
    const std::vector<Binding>& ofSet = session_.bindings(side);
    keep("", mergeBindings({}, ofSet, bindingsForNewName(ofSet, *renaming)), side);
}

const Shared<BindingsInForce>& Controls::inForce(const ShowView& view) {
    const Patchbay& patchbay = controller_.patchbay();
    Circumstances now{.generation = generation_,
                      .patches = patchbay.patches().size(),
                      .schema = view.look->schema,
                      .selection = view.selection,
                      .bank = view.store.number("/bank"),
                      .shift = view.store.number("/shift")};
    for (const auto& entry : patchbay.ports()) now.ports.push_back(entry.second.name);
    Listing& listing = listings_[view.side];
    if (listing.circumstances != now)
        listing = {std::move(now), bindingsInForce(patchbay, session_.show(), view.store)};
    return listing.bindings;
}

}  // namespace pvj

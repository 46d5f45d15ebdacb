#include "live/controls.hpp"

namespace pvj {

Controls::Controls(const SetSession& session, CommandSink& sink, const Mapping& learned, History& history, Disk& disk)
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

void Controls::keepLearned(const std::string& stepName) {
    if (!controller_.takeLearnedChange()) return;
    const Mapping before = std::exchange(keptLearned_, controller_.patchbay().learned());
    learnedFile_.save(keptLearned_);
    ++generation_;
    if (stepName.empty()) return;
    const auto move = [this, before, after = keptLearned_](History::Direction direction) {
        useLearned(direction == History::Direction::Undo ? before : after);
        learnedFile_.save(keptLearned_);
    };
    history_.add({.name = stepName, .move = move});
}

void Controls::finishInput(double now) {
    const std::string address = controller_.learningFor();
    controller_.finishInput(context(now));
    keepLearned(address.empty() ? "" : "learn a control for " + address);
}

void Controls::releaseInCue() {
    for (const Patchbay::Patch& patch : controller_.patchbay().patches()) patch.response.releaseInCue(context(0));
}

bool Controls::learn(const request::Learn& wanted) {
    if (controller_.learn(wanted.address, session_.show(), wanted.value, wanted.holds)) return true;
    controller_.cancelLearning();
    return wanted.address.empty();
}

void Controls::edit(const request::EditBindings& wanted, double now) {
    controller_.editBindings(wanted.removed, wanted.added, context(now));
    keepLearned(wanted.added.empty() ? "remove a learned control" : "change a binding");
}

void Controls::followRename(const ShowEdit& change, double now) {
    const auto rebind = [&](Section section, const auto* renaming) {
        if (renaming == nullptr) return;
        controller_.editBindings(
            {}, bindingsForNewName(controller_.patchbay(), section, renaming->name, renaming->newName), context(now));
    };
    rebind(Section::Layer, std::get_if<RenameLayer>(&change));
    rebind(Section::Scene, std::get_if<RenameScene>(&change));
    const auto rebindTyped = [&](Section section, const std::string& from, const std::string& to) {
        const RenameScene names{nameInAddress(from), nameInAddress(to)};
        if (names.name != names.newName) rebind(section, &names);
    };
    if (const auto* act = std::get_if<SetAct>(&change)) rebindTyped(Section::Act, act->name, act->act.name);
    if (const auto* title = std::get_if<SetTitle>(&change)) rebindTyped(Section::Title, title->name, title->title.name);
    keepLearned("");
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

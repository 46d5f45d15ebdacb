#include "session/show_view.hpp"

#include "show/overlays.hpp"

namespace pvj {
namespace {

/// A plain address is listed in the cue too, since it will mean that look once it is live.
std::multimap<ParamId, ShowView::BoundControl> boundControlsOf(const Patchbay& patchbay, const Show& show,
                                                               const ParameterStore& store) {
    std::multimap<ParamId, ShowView::BoundControl> bound;
    std::set<const Binding*> listed;
    const auto add = [&](const Binding& binding, bool isLearned, int pickupDirection) {
        const std::optional<Target> target = store.resolve(binding.to);
        if (!target || !listed.insert(&binding).second) return;
        bound.insert({target->id, {.binding = binding, .isLearned = isLearned, .pickupDirection = pickupDirection}});
    };
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (!patchbay.isActive(patch, show)) continue;
        add(*patch.binding, patchbay.isLearned(patch), patch.response.pickupDirection(*patch.binding, show));
    }
    // What was learned can be removed while its device is unplugged.
    for (const Binding& binding : patchbay.learned().bindings) add(binding, true, 0);
    return bound;
}

std::vector<ShowView::MidiPort> midiPortsOf(const Patchbay& patchbay) {
    std::vector<ShowView::MidiPort> ports;
    for (const auto& [id, port] : patchbay.ports()) {
        ports.push_back({.port = port});
        for (const Mapping& mapping : *patchbay.mappings()) {
            if (!mapping.device.part.empty() && patchbay.applies(mapping, port))
                ports.back().mappings.push_back(mapping.name);
        }
    }
    return ports;
}

ShowView::LookSummary summaryOf(const SetSession& session, Side side) {
    return {.setPath = session.path(side),
            .scenes = session.show().deck(side).scenes().state(),
            .sceneOnShow = session.show().deck(side).sceneOnShow(),
            .hasUnsavedWork = session.hasUnsavedWork(side)};
}

}  // namespace

ShowView::ShowView(const SetSession& session, const Controller& controller)
    : side(session.show().editedSide()),
      live(summaryOf(session, Side::Live)),
      mix(session.show().mix().state()),
      store(session.show().look(side).store()),
      structure(session.show().look(side).structure()),
      music(session.show().clock().music()),
      setPath(session.path(side)),
      canSaveInPlace(session.set(side)->isSavedByProgram),
      losesWorkByOpening(session.hasOwnChanges(side)),
      canUndo(session.canUndo()),
      canRedo(session.canRedo()),
      bound(boundControlsOf(controller.patchbay(), session.show(), store)),
      midiPorts(midiPortsOf(controller.patchbay())),
      recentControls(controller.recentControls()),
      learningFor(controller.learningFor()),
      bindings(listBindings(controller.patchbay(), session.show())),
      displaced(controller.displaced()) {
    const Show& show = session.show();
    if (show.hasCue()) {
        cue = summaryOf(session, Side::Cue);
        stayingOverlays = overlaysThatStay(show.look(), show.look(Side::Cue));
    }
    const std::optional<std::size_t> titleLayer = titleLayerOf(show.look());
    if (titleLayer && show.look().isOn(*titleLayer, "visible"))
        title = show.store().text(show.layers()[*titleLayer].id("text"));
    // The cue's copies of these are from the start of the frame.
    for (ParamId id = 0; id < kGlobalTable.size(); ++id) {
        if (store[id].spec->has(Trait::SharedByLooks)) store.set(Target{id}, show.store()[id].value);
    }

    const Look& look = show.look(side);
    for (ParamId id = 0; id < store.size(); ++id) {
        if (look.modulators().modulates(id)) modulated[id] = look.effective(id);
    }
    for (std::size_t index = 0; index < look.layers().size(); ++index) {
        const PictureTrack& track = look.layers()[index].track();
        layers.push_back(
            {.playlist = look.playlistOf(index), .position = track.state().position, .showing = track.showing()});
    }
}

std::string ShowView::addressOf(ParamId id) const {
    return addressOn(store[id].spec->has(Trait::SharedByLooks) ? Side::Live : side, store.address({id}));
}

std::string setTitle(const Path& set) {
    return (set.has_filename() ? set : set.parent_path()).filename();
}

}  // namespace pvj

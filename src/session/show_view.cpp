#include "session/show_view.hpp"

namespace pvj {
namespace {

std::multimap<ParamId, ShowView::BoundControl> boundControlsOf(const Patchbay& patchbay, const ParameterStore& store) {
    std::multimap<ParamId, ShowView::BoundControl> bound;
    std::set<const Binding*> listed;
    const auto add = [&](const Binding& binding, bool isLearned, int pickupDirection) {
        const std::optional<Target> target = store.resolve(binding.to);
        if (!target || !listed.insert(&binding).second) return;
        bound.insert({target->id, {.binding = binding, .isLearned = isLearned, .pickupDirection = pickupDirection}});
    };
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (!patchbay.isActive(patch, store)) continue;
        add(*patch.binding, patchbay.isLearned(patch), patch.response.pickupDirection(*patch.binding, store));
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

}  // namespace

ShowView::ShowView(const SetSession& session, const Controller& controller)
    : store(session.show().store()),
      structure(session.show().structure()),
      music(session.show().clock().music()),
      scenes(session.show().scenes().state()),
      setPath(session.path()),
      canUndo(session.canUndo()),
      canRedo(session.canRedo()),
      bound(boundControlsOf(controller.patchbay(), store)),
      midiPorts(midiPortsOf(controller.patchbay())),
      recentControls(controller.recentControls()),
      learningFor(controller.learningFor()) {
    const Show& show = session.show();
    for (ParamId id = 0; id < store.size(); ++id) {
        if (show.modulators().modulates(id)) modulated[id] = show.effective(id);
    }
    for (std::size_t index = 0; index < show.layers().size(); ++index) {
        const PictureTrack& track = show.layers()[index].track();
        layers.push_back(
            {.playlist = show.playlistOf(index), .position = track.state().position, .showing = track.showing()});
    }
}

}  // namespace pvj

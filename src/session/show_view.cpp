#include "session/show_view.hpp"
#include "session/look_keeper.hpp"

namespace pvj {
namespace {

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

ShowView::DeckSummary summaryOf(const SetSession& session, Side side) {
    const Deck& deck = session.show().deck(side);
    return {.setPath = session.path(side),
            .scenes = deck.scenes().state(),
            .sceneOnShow = deck.sceneOnShow(),
            .act = deck.act(),
            .waitingAct = deck.acts().waiting(),
            .pictureOfAct = deck.pictureOfAct(),
            .followsAct = !deck.look().parts().layersOnAct().empty(),
            .keepsChanges = keepsChangesNow(deck),
            .hasUnsavedWork = session.hasUnsavedWork(side)};
}

}  // namespace

ShowView::ShowView(const SetSession& session, const Controller& controller, Side sideIn)
    : side(sideIn),
      live(summaryOf(session, Side::Live)),
      mix(session.show().mix().state()),
      waitingClip(session.show().clips().waiting()),
      titles(session.show().titles().state()),
      palette(session.show().palette().state()),
      logo(session.show().logo()),
      liveSet(session.show().set()),
      showStore(session.show().showStore()),
      store(session.show().wholeStore(side)),
      set(session.show().set(side)),
      look(session.show().deck(side).look().sharedWhole()),
      selection(session.show().deck(side).look().selection()),
      otherLooks(session.show().deck(side).lookMemories()),
      music(session.show().clock().music()),
      setPath(session.path(side)),
      setFile(session.file(side)),
      midiPorts(midiPortsOf(controller.patchbay())),
      recentControls(controller.recentControls()),
      learningFor(controller.learningFor()),
      displaced(controller.displaced()) {
    const Show& show = session.show();
    if (show.hasCue()) cue = summaryOf(session, Side::Cue);
    for (const LayerDescription& overlay : show.own().composition().parts.layers) overlays.insert(overlay.name);
    if (const LaunchedClip* full = show.clips().full()) fullClip = full->source;

    const RunningParts& playing = show.deck(side).look().parts();
    const std::vector<OutsideModulation> onShow = playing.modulators().onShow(show.showStore());
    for (const ModulatedValues& values : {playing.modulated(), show.own().modulated(onShow)}) {
        const Schema& itsSchema = values.values.store().schema();
        for (ParamId id = 0; id < itsSchema.size(); ++id) {
            if (const auto same = values.modulates(id) ? schema().idOf(itsSchema, id) : std::nullopt)
                modulated[*same] = values.number(id);
        }
    }
    for (const LayerDescription& layer : look->parts.layers) {
        const RunningParts& parts = show.partsWithLayer(side, layer.name);
        const std::size_t index = parts.layerNamed(layer.name).value();
        const PictureTrack& track = parts.layers()[index].track();
        layers.push_back(
            {.playlist = parts.playlistOf(index), .position = track.state().position, .showing = track.showing()});
    }
    for (const Patchbay::Patch& patch : controller.patchbay().patches()) {
        const int direction = patch.response.pickupDirection(*patch.binding, show);
        if (direction == 0 || !controller.patchbay().isActive(patch, show)) continue;
        if (const std::optional<Target> target = store.resolve(patch.binding->to))
            pickupDirections[target->id] = direction;
    }
}

void ShowView::placeLayers(const FramePlan& plan) {
    const std::map<std::string, LayerBox> boxes =
        layerBoxesOf(side == Side::Cue && !plan.cue.empty() ? plan.cue.front() : plan);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (const auto box = boxes.find(look->parts.layers[index].name); box != boxes.end())
            layers[index].box = box->second;
    }
}

std::string ShowView::addressOf(ParamId id) const {
    return addressOn(store[id].spec->has(Trait::OfShow) ? Side::Live : side, store.address({id}));
}

std::string setTitle(const Path& set) {
    return (set.has_filename() ? set : set.parent_path()).filename();
}

std::string fileTitle(const SourceSpec& source) {
    return printable(source.isText() ? source.name : Path(source.name).filename().string());
}

std::string macroTitle(const MacroDescription& macro, std::size_t index) {
    return macro.name.empty() ? "Macro " + std::to_string(index + 1) : macro.name;
}

}  // namespace pvj

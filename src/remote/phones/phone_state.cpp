#include "remote/phones/phone_state.hpp"

#include <fmt/core.h>

#include "remote/web/json_text.hpp"
#include "show/palette/palettes.hpp"
#include "show/palette/ramp.hpp"
#include "show/set/acts.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

/// How a pad is marked. Of several that hold, the first counts.
struct PadMark {
    bool isWaiting = false, isFull = false, isLive = false, isInCue = false, isNext = false;

    const char* word() const {
        if (isWaiting) return "waiting";
        if (isFull) return "full";
        if (isLive) return "live";
        if (isInCue) return "cue";
        return isNext ? "next" : "";
    }
};

OrderedJson pointsJson(const std::vector<Point>& points) {
    OrderedJson list = OrderedJson::array();
    for (const Point& point : points) list.push_back({{"x", point.x}, {"y", point.y}});
    return list;
}

OrderedJson slicesJson(const VenueOutput& output, OutputSizes sizes) {
    const std::vector<Slice> slices = slicesOf(output);
    const std::vector<PointList> crops = handlesOf(output, MoveHandle::Kind::CropCorner, sizes);
    const std::vector<PointList> corners = handlesOf(output, MoveHandle::Kind::Corner, sizes);
    const std::vector<PointList> meshes = handlesOf(output, MoveHandle::Kind::MeshPoint, sizes);
    OrderedJson list = OrderedJson::array();
    for (std::size_t index = 0; index < slices.size(); ++index) {
        list.push_back({{"name", slices[index].name},
                        {"crop", pointsJson(crops[index])},
                        {"corners", pointsJson(corners[index])},
                        {"columns", slices[index].projection.mesh.columns},
                        {"rows", slices[index].projection.mesh.rows},
                        {"meshPoints", pointsJson(meshes[index])}});
    }
    return list;
}

OrderedJson swatchOf(const std::vector<Color>& colors) {
    OrderedJson swatch = OrderedJson::array();
    if (colors.empty()) return swatch;
    const Ramp ramp(colors);
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) swatch.push_back(toHex(ramp.swatchAt(share)));
    return swatch;
}

class StateWriter {
public:
    explicit StateWriter(const ShowView& view)
        : view_(view),
          isLiveSet_(view.live.setPath == view.setPath),
          isCueSet_(view.cue && view.cue->setPath == view.setPath) {}

    PhoneState write(const phone::Watch& watch) && {
        const auto add = [this](const char* name, const OrderedJson& section) {
            state_.sections[name] = jsonText(section);
        };
        add("show", show());
        add("beat", {{"count", view_.music.beat}, {"bpm", view_.music.bpm}, {"perBar", view_.music.beatsPerBar}});
        add("values", values());
        add("choices", choices());
        add("acts", acts());
        add("scenes", scenes());
        add("titles", titles());
        add("macros", macros());
        add("rack", rack());
        add("palettes", palettes());
        if (watch.firstClip) add("clips", clips(*watch.firstClip));
        if (watch.showsOutputs) add("outputs", outputs());
        addMoving("live", view_.previewBehindBlack ? view_.previewBehindBlack : view_.preview);
        addMoving("cue", view_.cuePreview);
        return std::move(state_);
    }

private:
    void addMoving(const std::string& name, const std::shared_ptr<const gl::FencedTexture>& texture) {
        if (texture) state_.pictures[name] = texture;
    }

    /// Each of these two returns the picture's name, which is empty while there is no picture.
    std::string addThumbnail(const ShowView::PadPictures& thumbnails, std::size_t index) {
        if (index >= thumbnails.size() || !thumbnails[index]) return "";
        std::string name = fmt::format("t{}", thumbnails[index]->serial);
        state_.pictures[name] = thumbnails[index];
        return name;
    }
    std::string addPoster(const SourceSpec& source) {
        std::string name = fmt::format("p{:016x}", SourceHash()(source));
        state_.pictures[name] = source;
        return name;
    }

    static std::string captionOf(const ShowView::DeckSummary& deck, const Set& set) {
        const std::string scene = shownNameAmong(set.scenes, deck.sceneOnShow);
        const std::string act = set.acts.size() > 1 ? deck.act : "";
        return act + (act.empty() || scene.empty() ? "" : " \u2022 ") + scene;
    }

    OrderedJson show() const {
        const Look* look = view_.look->look();
        return {{"set", setTitle(view_.setPath)},
                {"deck", view_.side == Side::Cue ? "cue" : "live"},
                {"hasCue", view_.cue.has_value()},
                {"live", captionOf(view_.live, *view_.liveSet)},
                {"cue", view_.cue ? captionOf(*view_.cue, *view_.set) : ""},
                {"aspect", view_.canvas.aspect()},
                {"varies", !view_.set->own.vary->empty() || (look != nullptr && !look->vary->empty())},
                {"hasLogo", view_.logo.has_value()},
                {"hasTitle", view_.titles.hasTitleToHide()},
                {"hasFullClip", view_.fullClip.has_value()},
                {"mixRestsLeft", view_.mix.restingEnd == 0},
                {"isMixing", view_.mix.isGoing || view_.mix.awaitsGrid},
                {"autopilotWaits", view_.showStore.number("/autopilot/waiting") != 0},
                {"testCard", view_.testCard},
                {"canUndoWarp", view_.undoName == kWarpStepName}};
    }

    OrderedJson values() const {
        OrderedJson all = OrderedJson::object();
        for (const ParamId id : phoneGlobals()) {
            const ParamSpec& spec = *view_.store[id].spec;
            if (spec.role == Role::Action) continue;
            const Value value = view_.store.portable({id});
            const auto* text = std::get_if<std::string>(&value);
            all[spec.name] = text != nullptr ? OrderedJson(*text) : OrderedJson(view_.store.number(Target{id}));
        }
        return all;
    }

    OrderedJson choices() const {
        OrderedJson all = OrderedJson::object();
        for (const ParamId id : phoneGlobals()) {
            const ParamSpec& spec = *view_.store[id].spec;
            if (spec.kind == Kind::Choice) all[spec.name] = view_.store.choices(spec);
        }
        return all;
    }

    OrderedJson acts() {
        OrderedJson pads = OrderedJson::array();
        for (const ActDescription& act : actsOf(*view_.set)) {
            const PlaylistDescription* playlist = playlistOfAct(*view_.set, act.name);
            const bool hasPictures = playlist != nullptr && !playlist->sources->empty();
            const PadMark mark{.isWaiting = view_.edited().waitingAct == act.name,
                               .isLive = isLiveSet_ && view_.live.act == act.name,
                               .isInCue = isCueSet_ && view_.cue->act == act.name};
            pads.push_back({{"id", view_.schema().address(view_.schema().actParameter(pads.size(), "start"))},
                            {"name", act.name},
                            {"picture", hasPictures ? addPoster(playlist->sources->front()) : ""},
                            {"mark", mark.word()}});
        }
        return pads;
    }

    OrderedJson scenes() {
        OrderedJson pads = OrderedJson::array();
        for (std::size_t index = 0; index < view_.set->scenes.size(); ++index) {
            const SceneDescription& scene = view_.set->scenes[index];
            if (scene.values->empty()) continue;
            const PadMark mark{.isWaiting = view_.edited().scenes.waiting == scene.name,
                               .isLive = isLiveSet_ && view_.live.sceneOnShow == scene.name,
                               .isInCue = isCueSet_ && view_.cue->sceneOnShow == scene.name,
                               .isNext = view_.store.number("/scene/upcoming") == static_cast<double>(index + 1)};
            pads.push_back({{"id", view_.schema().address(view_.schema().sceneParameter(index, "recall"))},
                            {"name", shownName(scene)},
                            {"picture", addThumbnail(view_.sceneThumbnails, index)},
                            {"mark", mark.word()},
                            {"color", scene.color ? toHex(*scene.color) : ""}});
        }
        return pads;
    }

    OrderedJson titles() {
        OrderedJson pads = OrderedJson::array();
        const Schema& schema = view_.showStore.schema();
        const TitlePlayer::State& now = view_.titles;
        for (const TitleDescription& title : view_.liveSet->titles) {
            const PadMark mark{.isWaiting = now.waiting && now.waiting->name == title.name,
                               .isLive = now.on && now.on->title.name == title.name && !now.on->left};
            pads.push_back({{"id", schema.address(schema.titleParameter(pads.size(), "show"))},
                            {"name", title.name},
                            {"picture", addThumbnail(view_.titleThumbnails, pads.size())},
                            {"mark", mark.word()}});
        }
        return pads;
    }

    OrderedJson clipPad(const SourceSpec& source) {
        const PadMark mark{.isWaiting = view_.waitingClip && view_.waitingClip->clip.source == source,
                           .isFull = view_.fullClip == source,
                           .isLive = view_.live.pictureOfAct == source,
                           .isInCue = view_.cue && view_.cue->pictureOfAct == source};
        const std::string picture = addPoster(source);
        return {{"id", picture},
                {"name", source.isFile() ? printable(Path(source.name).stem().string()) : fileTitle(source)},
                {"picture", picture},
                {"mark", mark.word()}};
    }

    /// A page past the end, as after a change of act, gives the first one.
    OrderedJson clips(std::size_t wantedFirst) {
        const PlaylistDescription* playlist = playlistOfAct(*view_.set, view_.edited().act);
        const std::size_t count = playlist != nullptr ? playlist->sources->size() : 0;
        const std::size_t first = wantedFirst < count ? wantedFirst : 0;
        OrderedJson pads = OrderedJson::array();
        for (std::size_t index = first; index < std::min(first + PhoneState::kClipsAPage, count); ++index)
            pads.push_back(clipPad((*playlist->sources)[index]));
        return {{"first", first},
                {"count", count},
                {"perPage", PhoneState::kClipsAPage},
                {"followsAct", view_.edited().followsAct},
                {"pads", std::move(pads)}};
    }

    OrderedJson macros() const {
        OrderedJson faders = OrderedJson::array();
        for (std::size_t index = 0; index < kMacroCount; ++index) {
            const MacroDescription& macro = view_.look->parts.macros[index];
            if (macro.targets.empty()) continue;
            faders.push_back({{"id", view_.schema().address(kFirstMacro + index)}, {"name", macroTitle(macro, index)}});
        }
        return faders;
    }

    OrderedJson rack() const {
        OrderedJson buttons = OrderedJson::array();
        for (const ShaderUse& effect : view_.liveSet->rack) {
            const std::string prefix = ShaderPlace::ofRack(effect.name).prefix;
            const auto isOn = [&](RackKey key) {
                return view_.showStore.number(view_.showStore.resolve(prefix + std::string(key.name())).value()) != 0;
            };
            buttons.push_back(
                {{"id", prefix}, {"name", effect.name}, {"isHeld", isOn("hold")}, {"isLatched", isOn("latch")}});
        }
        return buttons;
    }

    OrderedJson palettes() const {
        OrderedJson pads = OrderedJson::array();
        for (const PaletteDescription& palette : palettesOf(*view_.liveSet))
            pads.push_back({{"id", palette.name}, {"colors", swatchOf(palette.colors)}});
        return pads;
    }

    OrderedJson outputs() {
        OrderedJson all = OrderedJson::array();
        for (const VenueOutput& output : outputsOf(view_.venue)) {
            const auto found = view_.outputs.find(output.name);
            const ShowView::OutputView seen = found != view_.outputs.end() ? found->second : ShowView::OutputView{};
            const std::string picture = pictureNameOfOutput(output.name);
            addMoving(picture, seen.preview);
            OrderedJson masks = OrderedJson::array();
            for (const PointList& polygon : output.masks.polygons) masks.push_back(pointsJson(polygon));
            all.push_back({{"id", output.name},
                           {"picture", picture},
                           {"width", seen.size.width},
                           {"height", seen.size.height},
                           {"canvasWidth", view_.canvas.width},
                           {"canvasHeight", view_.canvas.height},
                           {"slices", slicesJson(output, view_.sizesOf(output.name))},
                           {"masks", masks}});
        }
        return all;
    }

    const ShowView& view_;
    /// Whether that deck plays the set of the view. The cue may hold another.
    bool isLiveSet_, isCueSet_;
    PhoneState state_;
};

}  // namespace

PhoneState phoneStateOf(const ShowView& view, const phone::Watch& watch) {
    return StateWriter(view).write(watch);
}

}  // namespace pvj

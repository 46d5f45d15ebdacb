#include "night/night.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "formats/set/scenes.hpp"
#include "formats/set/set_writer.hpp"
#include "formats/venue/named_venues.hpp"
#include "show/palette/palettes.hpp"
#include "support/remote_rig.hpp"
#include "support/set_differences.hpp"
#include "venue/light_addresses.hpp"
#include "venue/outputs.hpp"

namespace pvj::test {
namespace {

/// What the night's own actions are right to cause. Any other warning is a fault: a job that throws becomes one.
constexpr std::array kExpectedWarnings{"no picture found",
                                       "the set has no ",
                                       "sets a layer",
                                       "last good one",
                                       "there are no pictures",
                                       "has no key 'typo'",
                                       "`hold` includes the fade",
                                       "the header is not JSON",
                                       "the mask shows only with",
                                       "the window is a box until",
                                       "the cue is off",
                                       "the set that this was for is no longer open",
                                       "cannot ",
                                       "there is nothing to ",
                                       "no control can be learned",
                                       "and the file won",
                                       "autopilot has nothing to play",
                                       "no layer follows the acts"};
constexpr std::array kShaders{"q/gen.fs", "fx.fs", "turn.fs"};

constexpr const char* kStreamKey = "key-of-the-night";

std::string keyOf(const Schema& schema, ParamId id) {
    return fmt::format("{} {}", sectionWord(schema.ownerOf(id).section), schema.spec(id).name);
}

/// The plans of the next few frames, short and long, with a freeze lifted on the way.
std::vector<FramePlan> laterPlans(Show show, FakeLoader loader) {
    std::vector<FramePlan> plans;
    for (const double seconds : {kFrame, 0.3, 2.1}) plans.push_back(show.advance({.seconds = seconds}, loader));
    show.apply({.target = show.resolve("/master/freeze").value(), .value = 0.0});
    loader = {};
    for (const double seconds : {kFrame, 5.0}) plans.push_back(show.advance({.seconds = seconds}, loader));
    return plans;
}

std::vector<std::string> storedNames(const std::vector<SceneDescription>& scenes) {
    std::vector<std::string> names;
    for (const SceneDescription& scene : scenes) {
        if (scene.stored) names.push_back(scene.name);
    }
    std::ranges::sort(names);
    return names;
}

/// As the state is kept for after a crash.
std::string keptStateText(const Show& show) {
    ShowState state = show.capture();
    state.dropWhatPasses();
    std::string text = stateText({.state = state});
    for (const Shared<Set>& set : setsOf(state)) text += "\n" + setLineText(*set);
    return text;
}

}  // namespace

Night::Night(std::uint64_t seed) : seed_(seed), random_(seed) {
    for (const char* picture : {"p/2.mp4", "p/more/3.mp4", "q/1.jpg", "q/2.mp4", "q/caf\xe9.jpg"})
        rig_.folder.write(picture);
    for (const char* shader : kShaders) rig_.folder.write(shader, anyShaderText(shader));
    rig_.loader.listening = {rig_.folder.path / "q/gen.fs"};
    rig_.writeSet(anySetText());
    rig_.options.record = rig_.folder.path / "night.take";
    rig_.start();
    playFrame(0);
}

std::vector<Night::Action> Night::actions() {
    return {{75, &Night::sendCommands},     {12, &Night::playTransport},
            {4, &Night::storeScene},        {4, &Night::moveKnob},
            {8, &Night::editInPanel},       {6, &Night::undoOrRedo},
            {5, &Night::editSetFile},       {5, &Night::delayPictures},
            {1, &Night::saveAsAndOpen},     {5, &Night::changePictureFiles},
            {1, &Night::restartRecording},  {2, &Night::crash},
            {6, &Night::editEffects},       {3, &Night::editShaderFile},
            {14, &Night::playMix},          {6, &Night::editScenes},
            {4, &Night::editLists},         {3, &Night::playLooks},
            {3, &Night::soundCheck},        {2, &Night::switchSending},
            {16, &Night::playActsAndClips}, {5, &Night::editActs},
            {5, &Night::editTitlesAndRack}, {5, &Night::editOwnLooks},
            {5, &Night::editPlaylists},     {2, &Night::editVenues},
            {3, &Night::playDesk},          {7, &Night::playPalettesAndVary},
            {4, &Night::editPalettes},      {5, &Night::playFromPhone}};
}

void Night::step() {
    std::vector<Action> lots;
    for (const Action& action : actions()) lots.insert(lots.end(), static_cast<std::size_t>(action.weight), action);
    steps_.emplace_back("(this step did not end)");
    steps_.back() = (this->*lots[below(lots.size())].act)();
    // A state can be taken between a command and its frame, as well as after a frame.
    playFrames(below(4));
    const bool hasOtherSets = setsOf(rig_.show().capture()) != sets_;
    checkRestore();
    if (hasOtherSets || oneIn(8)) checkSaveAndOpen();
    checkStoredScenes();
    checkWarnings();
}

void Night::finish() {
    playFrames(1);
    checkKeysAreInNoFile();
    rig_.quit();
    checkTake(true);
}

std::string Night::story() const {
    std::string text = fmt::format("PORTALVJ_NIGHT_SEED={}\n", seed_);
    for (std::size_t step = 0; step < steps_.size(); ++step) text += fmt::format("{}: {}\n", step + 1, steps_[step]);
    return text;
}

std::vector<std::string> Night::unsentParameters() const {
    const Schema schema({.layers = {{"a"}},
                         .modulators = {"m"},
                         .scenes = {"s"},
                         .rack = {{.prefix = "/rack/r/", .parameters = ParamTable::rack().specs()}},
                         .acts = {"a"},
                         .titles = {"t"}});
    std::vector<std::string> unsent;
    for (ParamId id = 0; id < schema.size(); ++id) {
        if (!schema.spec(id).readOnly() && !sent_.contains(keyOf(schema, id))) unsent.push_back(keyOf(schema, id));
    }
    return unsent;
}

// One that has not been sent yet comes first, so that even a short night sends them all.
ParamId Night::anyParameter(const Schema& schema) {
    std::vector<ParamId> settable, unsent;
    for (ParamId id = 0; id < schema.size(); ++id) {
        if (schema.spec(id).readOnly()) continue;
        settable.push_back(id);
        if (!sent_.contains(keyOf(schema, id))) unsent.push_back(id);
    }
    const std::vector<ParamId>& choice = unsent.empty() ? settable : unsent;
    return choice[below(choice.size())];
}

std::string Night::anySetText() {
    const std::string second = anyOf({"q", "renamed"});
    std::string text = fmt::format(
        "playlists:\n  p: {{items: [p, {{file: p/2.mp4, clip_in: 0.25, clip_mode: clear}}], hold: {}, order: {}, "
        "subfolders: {}, transition: {}}}\n  {}: [q, own.jpg, "
        "{{text: Act}}]\n",
        anyOf({"1s", "1 bar", "3 beats"}), anyOf({"listed", "shuffle"}), anyOf({"true", "false"}),
        anyOf({"dissolve", "turn.fs", "{shader: portal, inputs: {tear: 1}}"}), second);
    // Without it each run would shuffle in its own way, and a failure could not be repeated.
    text += fmt::format("seed: {}\n", seed_);
    if (oneIn(2)) text += "master: {effects: [{name: e, shader: fx.fs, mix: 0.5}, echo]}\n";
    if (oneIn(3)) text += fmt::format("looks: {{{}: p, starter: p}}\n", anyOf({"hero", "vortex"}));
    const bool hasActs = oneIn(2);
    text += fmt::format("titles: {{'DJ One': {{text: One, hold: 2 beats}}, logo: {{image: own.jpg, style: {}}}}}\n",
                        anyOf({"burn", "fly-through", "lower-third"}));
    text += "palettes: {club: ['#000000', '#e01030', '#ffffff']}\n";
    if (oneIn(3)) text += fmt::format("palette: {{current: {}}}\n", anyOf({"club", "Ice"}));
    if (hasActs) {
        text += fmt::format(
            "acts: {{doors: p, 'Late act': {{playlist: {}, title: 'DJ One', energy: [0, 0.6], palette: {}}}}}\n",
            second, anyOf({"club", "gold", "none"}));
    }
    if (oneIn(2))
        text += "vary: {/layer/a/rotation: [-20, 20], place: [{/camera/shift_x: 0.5}, {/master/mirror: left}]}\n";
    if (oneIn(3)) text += "rack: [strobe, {name: r, shader: fx.fs, mix: 0.5}]\n";
    if (oneIn(3)) text += "autopilot: {on: true, listen: true, bars: 1, wait: 1, macro: 1, harmony: 2}\n";
    text += fmt::format("layers:\n- {{name: a, playlist: {}, copies: 3, item_step: 1, wrap: {}, size: {}}}\n",
                        hasActs ? "act" : "p", anyOf({"true", "false"}), anyOf({"0.5", "0.7"}));
    if (!oneIn(4))
        text += "- {name: b, image: own.jpg, effects: [{shader: fx.fs, inputs: {store: 0.5, map: own.jpg}}]}\n";
    if (oneIn(2)) text += "- {name: g, image: q/gen.fs, inputs: {store: 0.25}}\n";
    if (oneIn(3))
        text += fmt::format("- {{name: t, text: Hi, shape: mask, mask: {}}}\n", anyOf({"own.jpg", "{text: O}"}));
    if (oneIn(2))
        text += fmt::format("- {{name: c, playlist: {}, depth: 1, item: 2, clip_mode: {}}}\n", second,
                            anyOf({"loop", "hold", "clear", "next"}));
    text += fmt::format("modulators:\n  m: {{to: /layer/a/x, shape: {}, depth: 0.2, spread: 0.1}}\n",
                        anyOf({"sine", "noise", "bass", "envelope"}));
    text += fmt::format(
        "scenes:\n  cue: {{fade: 2 beats, quantize: {}, values: {{/layer/a/y: 1, /layer/a/item: 2, /act/start: 1, "
        "/clip/launch: 2.mp4, /title/show: 1}}}}\n",
        anyOf({"beat", "bar"}));
    if (oneIn(2))
        text +=
            "  calm: {fade: 3s, values: {/layer/a/y: 0, /layer/a/clip_position: 0.5, /master/background: '#102030'}}\n";
    return text +
           "bindings: [{cc: 1, to: /selected/wobble}, {note: 1, to: /master/freeze, mode: hold}, "
           "{note: 2, to: /clip/full, value: 2.mp4, mode: hold}, {note: 3, to: /clip/launch, value: 3, mode: hold}]\n";
}

/// Every version has `store` and `map`, which the sets give. The other inputs come, go and change their kinds.
std::string Night::anyShaderText(const std::string& file) {
    std::string inputs =
        fmt::format(R"({{"NAME": "store", "TYPE": "float", "DEFAULT": {}}}, {{"NAME": "map", "TYPE": "image"}})",
                    anyOf({"0.5", "0"}));
    if (file == "fx.fs") inputs += R"(, {"NAME": "inputImage", "TYPE": "image"})";
    if (file == "turn.fs") {
        inputs += R"(, {"NAME": "startImage", "TYPE": "image"}, {"NAME": "endImage", "TYPE": "image"},
                       {"NAME": "progress", "TYPE": "float"})";
    }
    for (const char* name : {"mix", "Hue", "hue"}) {
        if (oneIn(4)) continue;
        inputs += fmt::format(R"(, {{"NAME": "{}", "VALUES": [0, 5], "LABELS": ["a b", "{}"], "TYPE": "{}"}})", name,
                              anyOf({"7", "no"}), anyOf({"float", "long", "bool", "color", "point2D", "event"}));
    }
    return R"(/*{"INPUTS": [)" + inputs + "]}*/ void main() {}";
}

std::string Night::editShaderFile() {
    const std::string file = kShaders[below(kShaders.size())];
    const std::string text = oneIn(4) ? R"(/*{"INPUTS": [}*/)" : anyShaderText(file);
    rig_.folder.write(file, text);
    // The set that is playing may have been saved with inputs that are now gone.
    const SetSession& session = rig_.performance().session();
    for (const Side side : session.sides()) {
        if (session.path(side) != rig_.options.set || hasSavedOverFirstSet_) outdatedSets_.insert(session.path(side));
    }
    // A set that is saved meanwhile is checked against the file, so the show has to have noticed it.
    playFrames(1);
    for (int round = 0; round < 6; ++round) playFrame(0.125);
    return "save " + file + " as " + text;
}

std::string Night::editEffects() {
    const std::string layer = oneIn(3) ? "" : anyName(Section::Layer);
    const std::string name = anyOf({"e", "fx", "fx2", "echo"});
    switch (below(4)) {
        case 0:
            rig_.ask(request::Edit{AddEffect{.layer = layer, .file = rig_.folder.path / "fx.fs"}});
            return "add an effect to " + layer;
        case 1:
            rig_.ask(request::Edit{RemoveEffect{.layer = layer, .name = name}});
            return "remove an effect of " + layer;
        case 2:
            rig_.ask(request::Edit{MoveEffect{.layer = layer, .name = name, .places = oneIn(2) ? 1 : -1}});
            return "move an effect of " + layer;
        default:
            rig_.ask(request::Edit{
                SetTransition{.playlist = "p", .file = oneIn(3) ? Path() : rig_.folder.path / "turn.fs"}});
            return "change the transition of p";
    }
}

/// Two at a time, so that a night reaches every parameter.
std::string Night::sendCommands() {
    const std::string first = sendCommand();
    return first + ", and " + sendCommand();
}

std::string Night::sendCommand() {
    const ParameterStore store = rig_.show().wholeStore();
    const ParamId id = anyParameter(store.schema());
    sent_.insert(keyOf(store.schema(), id));
    const std::string inCue = addressOn(Side::Cue, store.address({id}));
    const bool isForCue = oneIn(3) && rig_.show().resolve(inCue) && !store[id].spec->has(Trait::OfShader);
    const std::string address = isForCue ? inCue : store.address({id});
    const Parameter& parameter = store[id];
    if (parameter.spec->kind == Kind::Text) {
        const std::string words = anyOf({"", "OPEN", "two\nlines: \"#1\" ", "مرحبا", "12", "<b>&"});
        rig_.osc(address, {words});
        return fmt::format("osc {} '{}'", address, words);
    }
    const double number = parameter.spec->kind == Kind::Trigger ? 1 : valueAt(amount(), parameter.knob, Taper::Linear);
    if (parameter.spec->kind == Kind::Color) {
        const std::string component = anyOf({"/hue", "/r", "/a", "/value"});
        rig_.osc(address + component, {amount()});
        return "osc " + address + component;
    }
    if (!parameter.spec->automaticWord.empty() && oneIn(3)) {
        rig_.send(address, parameter.spec->automaticWord);
        return "automatic " + address;
    }
    if (oneIn(2)) {
        rig_.osc(address, {number});
        return fmt::format("osc {} {}", address, number);
    }
    rig_.ask(request::SetValue{.address = address, .value = number, .glide = amount(), .isUndoStep = oneIn(2)});
    return fmt::format("set {} {}", address, number);
}

/// The commands that meet most other features, more often than their share of the schema.
std::string Night::playTransport() {
    const std::string address =
        anyOf({"/master/freeze", "/scene/next", "/scene/previous", "/tempo/downbeat", "/tempo/tap", "/selected/next",
               "/camera/fly", "/selected/visible", "/selected/clip_restart"});
    const double value = address == "/master/freeze" && !oneIn(3) ? 0 : 1;
    rig_.osc(address, {value});
    if (oneIn(8)) outsideBeat_ = outsideBeat_ ? std::nullopt : std::optional(BeatReading{128, amount() * 64});
    const bool changesSource = oneIn(6);
    if (changesSource) rig_.osc("/tempo/source", {std::string(oneIn(4) ? "internal" : "audio")});
    return fmt::format("osc {} {}{}", address, value, changesSource ? ", and another source of the beat" : "");
}

std::string Night::playMix() {
    const std::string address = anyOf({"/cue/on", "/cue/on", "/cue/controls", "/mix/fader", "/mix/fader", "/mix/fader",
                                       "/mix/go", "/cue/scene/next", "/scene/forward"});
    const bool isSwitch = address == "/cue/on" || address == "/cue/controls";
    const double value = address == "/mix/fader" ? amount() : isSwitch && oneIn(3) ? 0 : 1;
    rig_.osc(address, {value});
    return fmt::format("osc {} {}", address, value);
}

std::string Night::editScenes() {
    const std::string scene = anyName(Section::Scene);
    switch (below(6)) {
        case 0:
            rig_.ask(request::Edit{RenameScene{.name = scene, .newName = anyOf({"drop", "Doors open", "7"})}});
            return "rename " + scene;
        case 1: rig_.ask(request::Edit{MoveScene{.name = scene, .places = oneIn(2) ? 1 : -2}}); return "move " + scene;
        case 2: rig_.ask(request::Edit{RemoveScene{scene}}); return "delete " + scene;
        case 3:
            rig_.ask(request::Edit{SetSceneColor{.name = scene, .color = Color{1, 0, 0, 1}}});
            return "colour " + scene;
        default:
            rig_.ask(request::Edit{
                SetSceneTiming{.name = scene,
                               .fade = {std::round(amount() * 4)},
                               .transition = shippedTransition(anyOf({"dissolve", "portal"})),
                               .after = oneIn(2) ? std::optional(Duration{1, TimeUnit::Bars}) : std::nullopt,
                               .followsAfterClip = oneIn(4),
                               .then = oneIn(2) ? anyName(Section::Scene) : ""}});
            return "give a transition to " + scene;
    }
}

std::string Night::editLists() {
    const std::string layer = anyName(Section::Layer);
    const Set& structure = *rig_.show().set(rig_.show().editedSide());
    const PlaylistDescription playlist = structure.playlists.at(below(structure.playlists.size()));
    switch (below(7)) {
        case 0:
            rig_.ask(request::Edit{RenameLayer{.name = layer, .newName = anyOf({"a", "b", "Big moon"})}});
            return "rename " + layer;
        case 1: rig_.ask(request::Edit{MoveLayer{.name = layer, .places = oneIn(2) ? 1 : -1}}); return "move " + layer;
        case 2:
            rig_.ask(request::AddPicturesOf{layer, {rig_.folder.path / "own.jpg"}});
            return "add a picture to " + layer;
        case 3: {
            if (playlist.sources->empty()) return "nothing";
            const ClipSettings settings{{"clip_out", amount()},
                                        {"clip_mode", static_cast<double>(below(4))},
                                        {"clip_direction", static_cast<double>(below(3))}};
            rig_.ask(request::Edit{SetClip{.playlist = playlist.name,
                                           .file = playlist.sources->at(below(playlist.sources->size())).name,
                                           .settings = settings}});
            return "trim a clip of " + playlist.name;
        }
        case 4:
            rig_.ask(request::Edit{
                SetMacro{.index = below(kMacroCount),
                         .macro = {.name = "a: b", .targets = {{Address::ofLayer(layer, "size").text(), {1, 0.5}}}}}});
            return "put " + layer + " on a macro";
        case 5:
            hasSavedOverFirstSet_ = hasSavedOverFirstSet_ || oneIn(2);
            rig_.ask(request::Save{.hasConsent = hasSavedOverFirstSet_});
            playFrames(2);
            return "save";
        default:
            if (playlist.sources->empty()) return "nothing";
            const ListedPicture first{.playlist = playlist.name, .index = 0, .source = playlist.sources->front()};
            rig_.ask(request::Edit{oneIn(2) ? ShowEdit(RemovePicture{first})
                                            : ShowEdit(MovePicture{.picture = first, .places = 1})});
            return "rearrange " + playlist.name;
    }
}

std::string Night::playLooks() {
    const Side side = rig_.show().editedSide();
    const std::string look = anyOf({"hero", "vortex", "starter"});
    if (oneIn(2) && rig_.show().set(side)->looks.size() < 3) {
        rig_.ask(request::AddShippedLook{.name = look, .playlist = anyOf({"p", ""})});
        return "add the look " + look;
    }
    rig_.osc(addressOn(side, "/master/look"), {look});
    return "bring on the look " + look;
}

std::string Night::playActsAndClips() {
    const std::string address =
        anyOf({"/act/start", "/act/start", "/cue/act/start", "/clip/launch", "/clip/launch", "/cue/clip/launch",
               "/clip/full", "/clip/release", "/clip/stop", "/title/show", "/title/hide", "/rack/strobe/latch"});
    if (!rig_.show().resolve(address)) return "nothing";
    if (contains(address, "/clip/") && address != "/clip/stop" && oneIn(2)) {
        const std::string name = anyOf({"2.mp4", "Q/2.MP4", "own.jpg", "gen.fs", "Act", "gone.jpg"});
        rig_.osc(address, {name});
        return fmt::format("osc {} '{}'", address, name);
    }
    const auto number = static_cast<double>(below(4));
    rig_.ask(request::SetValue{.address = address, .value = number, .isUndoStep = oneIn(2)});
    return fmt::format("set {} {}", address, number);
}

std::string Night::editActs() {
    const Set& set = *rig_.show().set(rig_.show().editedSide());
    const std::vector<ActDescription> acts = actsOf(set);
    ActDescription act = acts.at(below(acts.size()));
    const std::string name = act.name;
    switch (below(4)) {
        case 0:
            if (acts.size() < 4) rig_.ask(request::AddActOf{rig_.folder.path / anyOf({"p", "q"})});
            return "add an act";
        case 1: rig_.ask(request::Edit{RemoveAct{name}}); return "remove the act " + name;
        case 2:
            rig_.ask(request::Edit{MoveAct{.name = name, .places = oneIn(2) ? 1 : -1}});
            return "move the act " + name;
        default:
            act.name = anyOf({name, "Late act", "a: [b", "7"});
            act.title = oneIn(2) ? "" : anyOf(namesOf(set.titles));
            act.palette = oneIn(2) ? "" : anyOf(namesOf(palettesOf(set)));
            if (oneIn(2)) act.scenes = {anyOf(namesOf(set.scenes))};
            std::erase(act.scenes, "");
            rig_.ask(request::Edit{SetAct{.name = name, .act = act}});
            return "change the act " + name;
    }
}

std::string Night::editTitlesAndRack() {
    const Set& set = *rig_.show().set();
    const std::string title = anyOf(namesOf(set.titles));
    const std::string effect = anyOf(namesOf(set.rack));
    const TitleDescription fresh{.name = anyOf({"DJ One", "no", "Ünï #1"}),
                                 .text = anyOf({"two\nlines", "12"}),
                                 .style = static_cast<TitleStyle>(below(5))};
    const std::vector<ShowEdit> edits{AddTitle{fresh},
                                      SetTitle{.name = title, .title = fresh},
                                      MoveTitle{.name = title, .places = 1},
                                      RemoveTitle{title},
                                      AddRackEffect{rig_.folder.path / "fx.fs"},
                                      MoveRackEffect{.name = effect, .places = -1},
                                      RemoveRackEffect{effect}};
    const ShowEdit& edit = edits[below(edits.size())];
    rig_.ask(request::Edit{edit});
    return nameOfEdit(edit);
}

std::string Night::playPalettesAndVary() {
    if (oneIn(3)) {
        const std::string palette = anyOf({"club", "none", "ICE", "Ünï: #1", "gone"});
        rig_.osc("/palette/current", {palette});
        return "choose the palette " + palette;
    }
    const std::string address =
        anyOf({"/master/vary", "/master/vary", "/cue/master/vary", "/palette/next", "/palette/previous"});
    rig_.osc(address, {1.0});
    return "osc " + address;
}

std::string Night::editPalettes() {
    const std::string palette = anyOf(namesOf(rig_.show().set(rig_.show().editedSide())->palettes));
    const std::string name = anyOf({"club", "ice", "Ünï: #1", "7", "none"});
    const std::vector<Color> colors{{0, 0, 0, 1}, {amount(), amount(), amount(), 1}};
    const std::vector<ShowEdit> edits{PutPalette{{.name = name, .colors = colors}},
                                      RenamePalette{.name = palette, .newName = name}, RemovePalette{palette}};
    const ShowEdit& edit = edits[below(edits.size())];
    rig_.ask(request::Edit{edit});
    return fmt::format("{} ({}, {})", nameOfEdit(edit), palette, name);
}

std::string Night::editOwnLooks() {
    const Set& set = *rig_.show().set(rig_.show().editedSide());
    const std::string look = anyOf(namesOf(set.looks));
    std::vector<ShowEdit> edits{SetLookKeeping{.name = look, .keepsChanges = !oneIn(3)}, RemoveLook{look}};
    if (set.looks.size() < 3)
        edits.emplace_back(NewLook{.name = anyOf({"My look", "Ünï: #1"}), .copiesPicture = oneIn(2)});
    const ShowEdit& edit = edits[below(edits.size())];
    rig_.ask(request::Edit{edit});
    return nameOfEdit(edit);
}

std::string Night::editPlaylists() {
    const Set& set = *rig_.show().set(rig_.show().editedSide());
    const PlaylistDescription playlist = set.playlists.at(below(set.playlists.size()));
    const std::vector<Path> chosen{rig_.folder.path / anyOf({"q", "own.jpg"}), rig_.folder.path / "q/1.jpg"};
    if (oneIn(5)) {
        rig_.ask(request::AddToPlaylistOf{.playlist = playlist.name, .filesOrFolders = chosen});
        return "add files to " + playlist.name;
    }
    if (oneIn(5)) {
        rig_.ask(request::ShowInLayerOf{.layer = anyName(Section::Layer), .filesOrFolders = chosen});
        return "show files in a layer";
    }
    std::vector<ShowEdit> edits{RenamePlaylist{.name = playlist.name, .newName = anyOf({"p", "Late pictures"})},
                                MovePlaylist{.name = playlist.name, .places = oneIn(2) ? 1 : -1},
                                RemovePlaylist{playlist.name},
                                BringBackPictures{playlist.name},
                                RemoveItem{.playlist = playlist.name, .item = anyOf(playlist.items)},
                                Relink{{{rig_.folder.path / "own.jpg", rig_.folder.path / "q/1.jpg"}}}};
    if (set.playlists.size() < 6)
        edits.insert(edits.end(),
                     {AddPlaylist{"Guest pictures"}, CopyPlaylist{playlist.name}, CopyAct{anyOf(namesOf(set.acts))}});
    const ShowEdit& edit = edits[below(edits.size())];
    rig_.ask(request::Edit{edit});
    return nameOfEdit(edit);
}

std::string Night::editVenues() {
    const std::vector<Path> venues = namedVenues();
    if (venues.size() < 2) {
        rig_.ask(request::SaveVenueAs{.name = anyOf({"The Cellar", "a/b"}), .isBlank = oneIn(2)});
        playFrames(2);
        return "save a venue";
    }
    const Path venue = oneIn(3) ? Path() : venues[below(venues.size())];
    rig_.ask(oneIn(4) ? ShowRequest(request::RemoveVenue{venue}) : ShowRequest(request::ChooseVenue{venue}));
    playFrames(2);
    return "choose or remove the venue " + venue.stem().string();
}

std::string Night::storeScene() {
    if (oneIn(4)) {
        rig_.ask(request::StoreScene{.name = anyOf({"Doors open", "a: [b", "7"}), .color = Color{0, 0, 1, 1}});
        return "store a scene under a name";
    }
    const double number = static_cast<double>(below(5) + 1);
    rig_.ask(request::SetValue{
        .address = addressOn(rig_.show().editedSide(), "/scene/store"), .value = number, .isUndoStep = oneIn(2)});
    return fmt::format("store scene {}", number);
}

std::string Night::moveKnob() {
    const auto midi = [this](std::size_t status, std::size_t number, std::size_t value) {
        const auto byte = [](std::size_t part) { return static_cast<std::uint8_t>(part); };
        rig_.performance().handle(InputEvent(MidiEvent{1, {byte(status), byte(number), byte(value)}, rig_.now}),
                                  rig_.now);
    };
    rig_.performance().handle(InputEvent(MidiPortEvent{1, true, "Knobs"}), rig_.now);
    if (oneIn(3)) {
        const std::size_t pad = below(3) + 1;
        midi(0x90, pad, oneIn(2) ? 127 : 0);
        return fmt::format("press or release pad {}", pad);
    }
    const bool learns = oneIn(3);
    if (learns)
        rig_.ask(request::Learn{.address = anyOf({"/layer/a/radius", "/macro/1"}),
                                .home = oneIn(2) ? BindingHome::Set : BindingHome::Machine});
    const std::size_t knob = below(3) + 1;
    for (std::size_t value = below(20); value < 128; value += 20) midi(0xb0, knob, value);
    return fmt::format("{} knob {}", learns ? "learn" : "turn", knob);
}

std::string Night::editInPanel() {
    const std::string layer = anyName(Section::Layer);
    const bool hasRoom = rig_.show().set(rig_.show().editedSide())->own.layers.size() < 5;
    switch (below(8)) {
        case 0:
            if (hasRoom) rig_.ask(request::AddLayerOf{rig_.folder.path / anyOf({"p", "q", "own.jpg", "q/gen.fs"})});
            return "add a layer";
        case 1:
            if (hasRoom) rig_.ask(request::Edit{DuplicateLayer{layer}});
            return "duplicate " + layer;
        case 2: rig_.ask(request::Edit{RemoveLayer{layer}}); return "remove " + layer;
        case 3:
            rig_.ask(request::Edit{AddModulator{.target = Address::ofLayer(layer, "y").text(), .depth = amount()}});
            return "modulate " + layer;
        case 4: rig_.ask(request::Edit{RemoveModulator{anyName(Section::Modulator)}}); return "remove a modulator";
        case 5:
            if (hasRoom) rig_.ask(request::Edit{AddTextLayer{anyOf({"Name", "a: [b"})}});
            return "add a text";
        case 6:
            rig_.ask(
                request::Edit{SetMask{.layer = layer, .file = rig_.folder.path / fmt::format("p/{}.jpg", below(7))}});
            return "give a mask to " + layer;
        default:
            rig_.ask(request::Edit{SetPlaylistTiming{.name = "p", .hold = Duration{0.5}, .fade = {amount()}}});
            return "change the timing of p";
    }
}

std::string Night::undoOrRedo() {
    const bool undoes = !oneIn(3);
    rig_.ask(undoes ? ShowRequest(request::Undo{}) : ShowRequest(request::Redo{}));
    return undoes ? "undo" : "redo";
}

std::string Night::editSetFile() {
    const bool isWrong = oneIn(4);
    const std::string text = anySetText() + (isWrong ? "typo: 1\n" : "");
    std::ofstream(rig_.performance().session().path()) << "version: 1\n" << text;
    return "save the set as:\n" + text;
}

std::string Night::changePictureFiles() {
    const Path folder = rig_.folder.path / "p", away = rig_.folder.path / "away";
    if (!isThere(folder)) {
        std::filesystem::rename(away, folder);
        return "put p back";
    }
    if (oneIn(4)) {
        std::filesystem::rename(folder, away);
        return "take p away";
    }
    const std::string name = fmt::format("p/{}.jpg", below(7));
    if (std::filesystem::remove(rig_.folder.path / name)) return "delete " + name;
    rig_.folder.write(name);
    return "add " + name;
}

std::string Night::delayPictures() {
    const auto anyPicture = [this] { return (rig_.folder.path / fmt::format("p/{}.jpg", below(7))).string(); };
    rig_.loader.loading = {anyPicture()};
    rig_.loader.broken = {anyPicture(), anyPicture()};
    return fmt::format("{} is slow, and others are broken", *rig_.loader.loading.begin());
}

std::string Night::saveAsAndOpen() {
    const Path file = rig_.folder.path / fmt::format("saved-{}.yaml", steps_.size());
    // Both go to the look that is being edited, which must not change places meanwhile.
    rig_.send("/mix/fader", rig_.show().mix().state().restingEnd);
    playFrame(3);
    rig_.ask(request::SaveAs{.file = file});
    playFrames(2);
    REQUIRE_MESSAGE(isThere(file), join(rig_.log.warnings(), "\n"));
    rig_.loader.loading.clear();
    const Side side = rig_.show().editedSide();
    const std::int64_t swaps = rig_.show().swaps();
    rig_.ask(request::OpenSet{file});
    playFrames(2);
    REQUIRE((rig_.performance().session().path(side) == file || rig_.show().swaps() != swaps));
    return "save as " + file.filename().string() + " and open it";
}

std::string Night::restartRecording() {
    playFrame(0.5);
    playFrame(0.5);
    rig_.ask(request::ToggleRecording{});
    rig_.running->disk.saver.finish(60);
    checkTake(true);
    rig_.ask(request::ToggleRecording{});
    return "stop the take, and start another";
}

std::string Night::soundCheck() {
    const Venue before = rig_.performance().venue();
    Venue venue = before;
    const std::size_t index = below(outputsOf(venue).size());
    VenueOutput output = outputsOf(venue)[index];
    const std::size_t kind = below(9);
    Slice slice = slicesOf(output).back();
    if (kind == 0 && !slice.from) slice.crop = {.left = amount() / 2, .top = amount() / 2, .width = 0.5, .height = 0.5};
    if (kind == 1) {
        Mesh& mesh = slice.projection.mesh;
        mesh = mesh.resampled(static_cast<int>(2 + below(4)), static_cast<int>(2 + below(4)));
        mesh.points[below(mesh.points.size())] = {amount(), amount()};
    }
    putSlice(output, slicesOf(output).size() - 1, slice);
    putOutput(venue, index, output);
    if (kind == 2) addOutput(venue);
    if (kind == 3) removeOutput(venue, index);
    if (kind == 4) placeSideBySide(venue, amount() / 2);
    const OutputSizes sizes{.canvas = {640, 360}, .window = {640, 360}};
    if (kind == 5) venue = warped(venue, index, AddSlice{}, sizes);
    if (kind == 6) venue = warped(venue, index, AddMask{{{amount(), 0}, {1, amount()}, {0, 1}}}, sizes);
    if (kind == 7) venue.lights.push_back(nextLight(venue.lights, venue.desk, oneIn(2)));
    if (oneIn(4)) venue.decoder = oneIn(2) ? ClipDecoder::Auto : ClipDecoder::Software;
    if (kind == 8) venue.desk = oneIn(3) ? std::nullopt : std::optional(DeskSettings{.protocol = DmxProtocol::ArtNet});
    rig_.ask(request::AdjustVenue{.before = before, .after = venue});
    // A desk on a light's universe is refused.
    REQUIRE(rig_.performance().venue() == (findLightOnDesk(venue.lights, venue.desk) ? before : venue));
    return fmt::format("sound-check {} on output {}", kind, index + 1);
}

std::string Night::playDesk() {
    Diagnostics diagnostics;
    rig_.ask(request::EditBindings{
        .added = loadMapping(dataFolder() / "mappings/desk.yaml", nullptr, diagnostics).bindings});
    // The channels that choose something get small numbers, which the set has things for.
    DmxEvent desk{.levels = std::vector<std::uint8_t>(24), .isFirst = oneIn(4)};
    for (std::size_t at = 0; at < desk.levels.size(); ++at)
        desk.levels[at] = static_cast<std::uint8_t>(at >= 2 && at <= 4 ? below(5) : (oneIn(4) ? below(256) : 0));
    rig_.performance().handle(desk, rig_.now);
    return "play the lighting desk";
}

std::string Night::switchSending() {
    rig_.ask(request::Share{oneIn(2)});
    rig_.ask(request::Stream{.isOn = !oneIn(3), .address = std::string("rtmp://127.0.0.1/live/") + kStreamKey});
    rig_.ask(request::AllowNetwork{oneIn(2)});
    if (oneIn(2)) return "switch sharing, streaming and the network";
    rig_.ask(request::AddLayerOf{"pipewire:feed"});
    return "switch sharing, streaming and the network, and add a PipeWire source";
}

// A phone presses some pads of its page, and leaves with a button held. Then OSCQuery must agree with the show.
std::string Night::playFromPhone() {
    rig_.ask(request::ServeRemote{!oneIn(4)});
    if (oneIn(4)) rig_.ask(request::RenewRemoteKey{});
    RemoteRig remote(rig_);
    remote.step = [this](double seconds) { playFrame(seconds); };
    const RemoteRig::Peer& phone = remote.addPhone();
    remote.watch(phone, oneIn(2) ? "cue" : "live", 0);
    remote.run();
    const nlohmann::json state = phone.state;
    const auto anyId = [this](const nlohmann::json& pads) {
        return pads.at(below(pads.size())).at("id").get<std::string>();
    };
    const nlohmann::json& deck = state["show"]["deck"];
    const std::string section = anyOf({"scenes", "acts", "titles", "macros"});
    if (!state[section].empty()) remote.set(phone, anyId(state[section]), 1, deck);
    if (!state["clips"]["pads"].empty() && oneIn(2))
        remote.send(
            phone,
            {{"type", "clip"}, {"picture", anyId(state["clips"]["pads"])}, {"deck", deck}, {"isFull", oneIn(2)}});
    remote.send(
        phone,
        {{"type", "warp"},
         {"output", anyId(state["outputs"])},
         {"gesture", 1},
         {"change",
          {{"kind", anyOf({"corner", "meshPoint", "cropCorner", "maskPoint", "addSlice", "removeSlice", "removeMask"})},
           {"part", below(2)},
           {"movesAll", oneIn(3)},
           {"index", below(5)},
           {"to", {{"x", amount()}, {"y", amount()}}}}}});
    const std::string held = state["rack"].empty() ? "" : anyId(state["rack"]) + "hold";
    if (!held.empty()) remote.hold(phone, held, true);
    remote.run(0.1);
    REQUIRE_FALSE(remote.isClosed(phone));
    remote.hub.close(phone.id);

    // An answer takes a few frames, and a value that glides may be that of any of them.
    std::vector<Show> whileAsked;
    remote.step = [&, play = remote.step](double seconds) {
        play(seconds);
        whileAsked.push_back(rig_.show());
    };
    for (const auto& entry : RemoteRig::leavesOf(remote.node(oneIn(2) ? "/cue" : "/master"))) {
        INFO(entry.first);
        const std::optional<Target> target = rig_.show().resolve(entry.first);
        const auto hadValue = [&](const Show& show) {
            const std::optional<Target> then = show.resolve(entry.first);
            return then && entry.second["VALUE"][0] == show.number(*then);
        };
        if (target && entry.second["TYPE"] == "f") REQUIRE(std::ranges::any_of(whileAsked, hadValue));
    }
    if (const std::optional<Target> target = rig_.show().resolve(held)) REQUIRE(rig_.show().number(*target) == 0);
    return "play " + section + " from a phone";
}

void Night::checkKeysAreInNoFile() const {
    const std::string remoteKey = rig_.performance().sending().remoteKey;
    for (const Path& folder :
         {Path(rig_.options.set).parent_path(), configFolder(), stateFolder(), take_.parent_path()}) {
        if (!isFolder(folder)) continue;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            INFO(entry.path());
            if (!entry.is_regular_file()) continue;
            const std::string content = readFileStart(entry.path(), entry.file_size());
            REQUIRE_FALSE(contains(content, kStreamKey));
            if (!remoteKey.empty() && entry.path().extension() != ".key") REQUIRE_FALSE(contains(content, remoteKey));
        }
    }
}

std::string Night::crash() {
    // So long a frame saves the state, and marks it as one that lasts.
    playFrame(kProvenSeconds);
    playFrame(kProvenSeconds);
    const std::string before = keptStateText(rig_.show());
    const std::string venue = venueText(rig_.performance().venue());
    const Sending sending = rig_.performance().sending();
    checkTake(false);
    checkKeysAreInNoFile();

    // A start by hand needs sets without mistakes. The supervisor needs nothing.
    Diagnostics diagnostics;
    for (const Path& set : {Path(rig_.options.set), rig_.performance().session().path()})
        loadSet(set, diagnostics, rig_.options.setOptions);
    const bool isByHand = !diagnostics.hasErrors() && oneIn(2);
    if (isByHand) {
        rig_.start();
    } else {
        rig_.restartAsSupervisor();
    }
    REQUIRE(keptStateText(rig_.show()) == before);
    REQUIRE(venueText(rig_.performance().venue()) == venue);
    const Sending onlyRemote{.servesRemote = sending.servesRemote, .remoteKey = sending.remoteKey};
    REQUIRE(rig_.performance().sending() == (isByHand ? onlyRemote : sending));
    // A take leaves out a first wait for pictures, so it would differ there.
    rig_.loader.loading.clear();
    playFrame(0);
    return isByHand ? "crash, and start by hand" : "crash, and restart by the supervisor";
}

void Night::playFrames(std::size_t count) {
    for (std::size_t frame = 0; frame < count; ++frame) playFrame(oneIn(3) ? amount() : kFrame);
}

void Night::hearOtherMusic() {
    constexpr std::size_t kPassages = 5;
    const bool isCut = oneIn(4);
    const double correction = isCut ? 0 : static_cast<double>(below(16)) / 4;
    if (outsideBeat_) *outsideBeat_->beat += isCut ? amount() : correction;
    music_ = {.passage = static_cast<MusicPassage>(below(kPassages)),
              .tension = oneIn(2) ? amount() : 0,
              .isFull = oneIn(2),
              .beatSureness = amount(),
              .barSureness = amount(),
              .track = music_.track + (isCut ? 1 : 0),
              .corrections = isCut ? 0 : music_.corrections + correction};
}

void Night::playFrame(double seconds) {
    if (outsideBeat_) *outsideBeat_->beat += seconds * outsideBeat_->bpm / 60;
    AudioLevels audio{.bands = {amount(), amount(), 0, 0}, .onset = oneIn(5)};
    audio.sound.spectrum[below(Sound::kLength)] = 200;
    audio.sound.wave[below(Sound::kLength)] = -100;
    if (oneIn(40)) hearOtherMusic();
    audio.music = music_;
    rig_.step({.seconds = seconds, .beat = outsideBeat_, .audio = audio});
    take_ = rig_.performance().view().recording;
    recorded_.push_back({.plan = rig_.plan, .step = steps_.size()});
}

void Night::checkRestore() {
    const Show& live = rig_.show();
    const std::vector<FramePlan> expected = laterPlans(live, rig_.loader);
    const ShowState state = live.capture();
    REQUIRE_MESSAGE(laterPlans(Show(state), rig_.loader) == expected, "restored in memory");

    const auto throughFile = [this](const std::string& text) {
        return readFile(rig_.folder.write("through-a-file", text), text.size());
    };
    if (setsOf(state) != sets_) {
        sets_ = setsOf(state);
        setsFromFile_.clear();
        for (const Shared<Set>& set : sets_) setsFromFile_.emplace_back(readSetLine(throughFile(setLineText(*set))));
    }
    ShowState fromFile = readState(throughFile(stateText({.state = state}))).state;
    attachSets(fromFile, setsFromFile_);
    REQUIRE_MESSAGE(fromFile == state, "a field of the state is not saved");
    REQUIRE_MESSAGE(laterPlans(Show(fromFile), rig_.loader) == expected, "restored from a file");
}

/// What Save would write now opens as the same set.
void Night::checkSaveAndOpen() {
    const SetFile saved = rig_.performance().session().current();
    const Path file = rig_.folder.path / "promise.yaml";
    const std::string text = setText(saved, file.parent_path());
    Diagnostics diagnostics;
    const SetFile opened = loadSet(rig_.folder.write("promise.yaml", text), diagnostics, rig_.options.setOptions);
    REQUIRE_MESSAGE(!diagnostics.hasErrors(), allProblems(diagnostics));
    const bool isInFirstAct = rig_.show().number("/act/current") <= 1;
    REQUIRE_MESSAGE(SetDifferences(saved.show, asOpened(opened).show, isInFirstAct).text() == "", text);
    REQUIRE(opened.bindings == saved.bindings);
}

/// Once all saves have ended, the file has the scenes that the show has.
void Night::checkStoredScenes() const {
    if (!rig_.performance().snapshot().setup.unsavedScenes.empty() || steps_.size() % 8 != 0) return;
    Diagnostics diagnostics;
    const SetFile onDisk = loadSet(rig_.performance().session().path(), diagnostics, rig_.options.setOptions);
    if (diagnostics.hasErrors()) return;
    REQUIRE(join(storedNames(onDisk.show.scenes), " ") == join(storedNames(rig_.show().set()->scenes), " "));
}

void Night::checkWarnings() const {
    for (const std::string& warning : rig_.log.warnings()) {
        const auto matches = [&warning](const char* expected) { return contains(warning, expected); };
        const auto isAbout = [&warning](const Path& set) { return warning.starts_with(set.string()); };
        if (std::ranges::any_of(outdatedSets_, isAbout)) continue;
        REQUIRE_MESSAGE(std::ranges::any_of(kExpectedWarnings, matches), warning);
    }
}

/// `isWhole`: the take has been ended. Otherwise its last quarter of a second may be missing.
void Night::checkTake(bool isWhole) {
    const std::vector<FramePlan> replayed = plansOfTake(take_, rig_.loader.listening);
    REQUIRE(replayed.size() <= recorded_.size());
    REQUIRE(replayed.size() + (isWhole ? 0 : 16) >= recorded_.size());
    for (std::size_t frame = 0; frame < replayed.size(); ++frame)
        REQUIRE_MESSAGE(replayed[frame] == recorded_[frame].plan, "the take differs in step ", recorded_[frame].step);
    recorded_.clear();
}

}  // namespace pvj::test

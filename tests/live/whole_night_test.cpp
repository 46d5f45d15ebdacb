#include "base/named.hpp"
#include "base/text.hpp"
#include "formats/set/stored_scenes_file.hpp"
#include "support/looks.hpp"
#include "support/night_rig.hpp"

namespace pvj::test {
namespace {

TEST_CASE("a stored scene is a whole look: later layers, effects and modulators fade out, and the level stays") {
    NightRig rig;
    rig.send("/scene/store", 1.0);
    rig.addOwnLayer();
    rig.edit(AddEffect{.layer = "", .file = dataFolder() / "shaders/effects/mirror.fs"});
    rig.edit(AddModulator{.target = "/layer/a/x", .depth = 1});
    rig.ask(request::Edit{AddTextLayer{"Name"}});
    rig.run();
    rig.send("/scene/store", 2.0);
    rig.send("/master/level", 0.4);

    for (const double number : {1.0, 2.0}) {
        rig.send("/scene/recall", number);
        rig.run(0.5);
        CHECK(shareOf(rig.plan, "own.jpg") == Approx(0.5));
        rig.run(0.5);
        CHECK(shareOf(rig.plan, "own.jpg") == number - 1);
        CHECK(rig["/master/fx/mirror/mix"] == number - 1);
        CHECK(rig["/mod/x_sine/on"] == number - 1);
        CHECK(shareOf(rig.plan, "Name") == 1);
        CHECK(rig.plan.level == 0.4);
    }
    const std::string stored = rig.textOf("set.scenes.yaml");
    CHECK(contains(stored, "whole: true"));
    CHECK_FALSE((contains(stored, "level") || contains(stored, "clip_position")));
}

TEST_CASE("a whole scene finds its picture after files have come, and after a restart with a new shuffle") {
    for (const std::string order : {"listed", "shuffle"}) {
        PerformanceRig rig("playlists: {p: {items: [p], fade: 0, order: " + order +
                           "}}\nlayers: [{name: a, playlist: p}]");
        rig.start();
        rig.send("/layer/a/item", 3.0);
        rig.run();
        const std::string picture = rig.plan.portals.at(0).pictures.at(0).source.name;
        rig.send("/scene/store", 1.0);
        rig.quit();
        for (const char* added : {"p/0.jpg", "p/00.jpg"}) rig.folder.write(added);
        rig.start();
        rig.send("/scene/recall", 1.0);
        rig.run();
        CHECK(shareOf(rig.plan, picture) == 1);
    }
}

TEST_CASE("what is built and stored in the cue can be recalled live, and undo stays with its look") {
    NightRig rig;
    rig.editCue();
    rig.addOwnLayer();
    CHECK_FALSE(rig.show().resolve("/layer/own/x"));
    rig.ask(request::SetValue{.address = "/cue/layer/a/x", .value = 1.0, .isUndoStep = true});
    rig.ask(request::Undo{});
    CHECK(rig["/cue/layer/a/x"] == 0);
    rig.osc("/cue/scene/store", {1.0});
    rig.run();
    CHECK(shareOf(rig.plan, "own.jpg") == 0);
    rig.send("/cue/on", 0.0);
    rig.send("/scene/recall", 1.0);
    rig.run();
    CHECK(shareOf(rig.plan, "own.jpg") == 1);
}

TEST_CASE("scenes are renamed, moved and deleted, in their file too, and undo takes each back") {
    NightRig rig;
    for (const double number : {1.0, 2.0, 3.0}) rig.send("/scene/store", number);
    rig.edit(RenameScene{.name = "scene3", .newName = "drop"});
    rig.edit(RenameScene{.name = "scene1", .newName = "DROP"});
    CHECK(rig["/scene/drop/active"] == 1);
    rig.edit(MoveScene{.name = "drop", .places = -2});
    rig.edit(RemoveScene{"scene1"});
    rig.edit(SetSceneTiming{.name = "drop",
                            .transition = shippedTransition("portal"),
                            .after = Duration{8, TimeUnit::Bars},
                            .then = "scene2"});
    rig.run();
    const std::vector<SceneDescription> scenes = rig.show().set()->scenes;
    CHECK(rig.sceneNames() == "drop scene2");
    Diagnostics diagnostics;
    CHECK(loadSet(rig.options.set, diagnostics).show.scenes == scenes);
    for (int step = 0; step < 4; ++step) rig.ask(request::Undo{});
    rig.run();
    CHECK(rig.sceneNames() == "scene1 scene2 scene3");
    CHECK(loadSet(rig.options.set, diagnostics).show.scenes == rig.show().set()->scenes);
}

TEST_CASE("a renamed layer plays on, and its scenes, modulators, macros and pads follow it") {
    const std::string more = R"(modulators: {m: {to: /layer/a/y}}
macros: {1: {to: {/layer/a/size: [0, 1]}}}
scenes: {s: {fade: 0, values: {/layer/a/x: 1, /layer/a/drift: 1}}}
bindings: [{note: 1, to: /layer/a/next}]
seed: 1)";
    NightRig rig(more);
    rig.performance().handle(InputEvent(MidiPortEvent{1, true, "Pads"}), rig.now);
    rig.send("/layer/a/drift");
    Show unchanged = rig.show();
    rig.edit(RenameLayer{.name = "a", .newName = "b"});
    rig.step({.seconds = kFrame});
    Portal expected = unchanged.advance({.seconds = kFrame}, rig.loader).portals.at(0);
    expected.layer = "b";
    CHECK(rig.plan.portals.at(0) == expected);
    rig.send("/scene/s/recall");
    rig.send("/macro/1", 0.5);
    rig.note(1, 127);
    CHECK(rig["/layer/b/x"] == 1);
    CHECK(rig["/layer/b/size"] == 0.5);
    CHECK(rig["/layer/b/item"] == 2);
}

TEST_CASE("a layer can take the name of a removed one that a stored scene still holds") {
    NightRig rig;
    rig.addOwnLayer();
    rig.send("/layer/a/x", 0.5);
    rig.send("/scene/store", 1.0);
    rig.edit(RemoveLayer{"own"});
    rig.edit(RenameLayer{.name = "a", .newName = "own"});
    rig.send("/scene/recall", 1.0);
    rig.run(2);
    CHECK(rig["/layer/own/x"] == 0.5);
    // The set was not saved, so the file of scenes calls the layer by its saved name.
    rig.restart();
    rig.send("/scene/recall", 1.0);
    rig.run(2);
    CHECK(rig["/layer/a/x"] == 0.5);
}

TEST_CASE("another set waits in the cue, keeps the tempo and the title, and brings its own bindings when it is live") {
    NightRig rig("bindings: [{note: 1, to: /layer/a/opacity, mode: hold, value: 0.5}]");
    rig.performance().handle(InputEvent(MidiPortEvent{1, true, "Pads"}), rig.now);
    const Path other = rig.folder.write("other.yaml",
                                        "version: 1\ntempo: {bpm: 80}\nlayers: [{name: a, image: own.jpg}]\nbindings: "
                                        "[{note: 2, to: /layer/a/x, value: 1}]");
    rig.send("/tempo/bpm", 133.0);
    rig.ask(request::Edit{AddTextLayer{"Name"}});
    rig.editCue();
    rig.ask(request::OpenSet{other});
    rig.run();
    CHECK(shareOf(rig.plan, "own.jpg") == 0);
    rig.restartAsSupervisor();
    rig.performance().handle(InputEvent(MidiPortEvent{1, true, "Pads"}), rig.now);
    rig.note(1, 127);
    rig.send("/mix/go");
    rig.run(3);
    CHECK(rig.performance().session().path() == other);
    CHECK(shareOf(rig.plan, "own.jpg") == 1);
    CHECK(shareOf(rig.plan, "Name") == 1);
    CHECK(rig["/tempo/bpm"] == 133);
    CHECK(rig["/cue/layer/a/opacity"] == 1);
    rig.note(2, 127);
    CHECK(rig["/layer/a/x"] == 1);

    // The first set has unsaved work, and goes with the cue.
    rig.send("/cue/on", 0.0);
    rig.run();
    CHECK(contains(readFile(rig.performance().view().offeredDraft, 1U << 20U), "Name"));
}

TEST_CASE("a held pad lets go of the look that it held, after the two have changed places") {
    NightRig rig("bindings: [{note: 1, to: /layer/a/x, mode: hold, value: 1}]");
    rig.performance().handle(InputEvent(MidiPortEvent{1, true, "Pads"}), rig.now);
    rig.send("/cue/on");
    rig.send("/cue/layer/a/x", -1.0);
    rig.note(1, 127);
    rig.send("/mix/fader", 1.0);
    rig.run();
    rig.note(1, 0);
    CHECK(rig["/layer/a/x"] == -1);
    CHECK(rig["/cue/layer/a/x"] == 0);
}

TEST_CASE("Save writes over a person's text only with consent, and is no edit of the show") {
    NightRig rig;
    const std::string written = rig.textOf("set.yaml");
    CHECK_FALSE(rig.isUnsaved());
    rig.send("/layer/a/x", 0.25);
    rig.send("/scene/store", 1.0);
    CHECK(rig.replyTo(request::Save{}).outcome == Reply::Outcome::NeedsConsent);
    CHECK(rig.textOf("set.yaml") == written);
    CHECK(rig.isUnsaved());

    const Path file = rig.folder.path / "night.yaml";
    rig.ask(request::SaveAs{.file = file});
    rig.run();
    CHECK(rig.performance().session().path() == file);
    CHECK_FALSE(rig.isUnsaved());

    rig.ask(request::SetValue{.address = "/layer/a/x", .value = 0.5, .isUndoStep = true});
    rig.send("/scene/store", 2.0);
    rig.ask(request::Save{});
    rig.send("/layer/a/x", 0.75);
    rig.run(2);
    CHECK(contains(rig.textOf("night.yaml"), "scene2"));
    CHECK_FALSE(isThere(storedScenesFile(file)));
    CHECK(rig["/layer/a/x"] == 0.75);
    CHECK(rig.isUnsaved());
    CHECK(rig.sceneNames() == "scene1 scene2");
    rig.ask(request::Undo{});
    CHECK(rig.sceneNames() == "scene1");
    rig.ask(request::Undo{});
    CHECK(rig["/layer/a/x"] == 0.25);

    const std::string edited = rig.textOf("night.yaml") + "# mine\n";
    rig.folder.write("night.yaml", edited);
    rig.run(2);
    CHECK(rig.replyTo(request::Save{}).outcome == Reply::Outcome::NeedsConsent);
    CHECK(rig.textOf("night.yaml") == edited);
}

TEST_CASE("unsaved work outlasts a crash as unsaved, and a quit as a draft that the next start offers") {
    NightRig rig;
    rig.addOwnLayer();
    rig.start();
    CHECK(rig.isUnsaved());
    rig.quit();
    rig.start();
    CHECK_FALSE(rig.show().resolve("/layer/own/x"));
    const Path draft = rig.performance().view().offeredDraft;
    rig.ask(request::OpenSet{draft});
    rig.run();
    CHECK(shareOf(rig.plan, "own.jpg") == 1);
    rig.ask(request::SaveAs{.file = rig.folder.path / "kept.yaml"});
    rig.run();
    CHECK_FALSE(isThere(draft));
    rig.quit();
    rig.start();
    CHECK(rig.performance().view().offeredDraft.empty());
}

TEST_CASE("a save keeps a cue that is like no scene as a scene, and a layer that the cue lacks stays in the scenes") {
    NightRig rig;
    rig.addOwnLayer();
    rig.send("/scene/store", 1.0);
    rig.editCue();
    rig.ask(request::SaveAs{.file = rig.folder.path / "night.yaml"});
    rig.run();
    CHECK_FALSE(contains(rig.textOf("night.yaml"), "cue:"));
    rig.edit(RemoveLayer{"own"});
    rig.send("/cue/scene/store", 2.0);
    rig.send("/cue/layer/a/x", 0.5);
    rig.ask(request::Save{});
    rig.run();
    rig.quit();

    rig.options.set = rig.folder.path / "night.yaml";
    rig.start();
    CHECK(rig.sceneNames() == "scene1 scene2 cue");
    rig.send("/layer/own/solo");
    for (const std::string scene : {"cue", "scene1"}) {
        rig.send("/scene/" + scene + "/recall");
        rig.run(2);
        CHECK(rig["/layer/a/x"] == (scene == "cue" ? 0.5 : 0));
        CHECK(shareOf(rig.plan, "own.jpg") == (scene == "cue" ? 0 : 1));
        CHECK(shareOf(rig.plan, "p/1.jpg") == 1);
    }
}

TEST_CASE("undo after a mix leaves the title and the level, and a cue is made without what a pad holds") {
    NightRig rig("bindings: [{note: 1, to: /layer/a/y, mode: hold, value: 1}]");
    rig.performance().handle(InputEvent(MidiPortEvent{1, true, "Pads"}), rig.now);
    rig.note(1, 127);
    rig.send("/cue/on");
    rig.note(1, 0);
    rig.ask(request::SetValue{.address = "/cue/layer/a/x", .value = 1.0, .isUndoStep = true});
    rig.ask(request::Edit{AddTextLayer{"Name"}});
    rig.send("/master/level", 0.5);
    rig.send("/mix/go");
    rig.run(3);
    rig.ask(request::Undo{});
    rig.run();
    CHECK(rig["/layer/a/x"] == 0);
    CHECK(rig["/layer/a/y"] == 0);
    CHECK(shareOf(rig.plan, "Name") == 1);
    CHECK(rig.plan.level == 0.5);
}

TEST_CASE("a set in the cue keeps its own tempo in its file, and giving up its changes spares the live set's") {
    NightRig rig;
    rig.send("/layer/a/x", 0.125);
    rig.editCue();
    rig.ask(request::OpenSet{rig.folder.write("other.yaml", "version: 1\ntempo: {bpm: 80}\nlayers: []")});
    rig.run();
    rig.ask(request::SaveAs{.file = rig.folder.path / "copy.yaml"});
    rig.run();
    CHECK(contains(rig.textOf("copy.yaml"), "bpm: 80"));
    rig.ask(request::AbandonWork{});
    CHECK(rig.performance().view().live.hasUnsavedWork);
}

TEST_CASE("a learned mix fader does not throw the old look back after go") {
    NightRig rig;
    rig.performance().handle(InputEvent(MidiPortEvent{1, true, "Faders"}), rig.now);
    const auto move = [&rig](std::initializer_list<std::uint8_t> values) {
        for (const std::uint8_t value : values)
            rig.performance().handle(InputEvent(MidiEvent{1, {0xb0, 7, value}, rig.now}), rig.now);
        rig.run();
    };
    rig.ask(request::Learn{"/mix/fader"});
    move({40, 30, 20, 0});
    rig.send("/cue/on");
    rig.send("/mix/go");
    rig.run(3);
    move({1, 60});
    CHECK(rig["/mix/progress"] == 0);
    move({127, 100});
    CHECK(rig["/mix/progress"] == Approx(27.0 / 127));
}

TEST_CASE("a set names what is wrong with a scene, a macro or the mix") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"scenes: {s: {transition: portl}}", "did you mean 'portal'"},
        {"scenes: {s: {after: soon}}", "or the word `clip`"},
        {"scenes: {s: {then: s}}", "`then` needs `after`"},
        {"scenes: {s: {after: 1 bar, then: t}}", "no scene 't'"},
        {"scenes: {s: {values: {/mix/go: 1}}}", "a scene cannot set /mix/go"},
        {"scenes: {s: {values: {/cue/camera/x: 1}}}", "a scene cannot set /cue/camera/x"},
        {"macros: {9: {}}", "8"},
        {"macros: {1: {to: {/macro/2: [0, 1]}}}", "a macro cannot move /macro/2"},
        {"mix: {fader: 1}", "no key 'fader'"},
        {"bindings: [{cc: 1, to: /cue/tempo/bpm}]", "both decks share /tempo/bpm"},
    };
    const Folder folder;
    for (const auto& [line, expected] : cases) {
        Diagnostics diagnostics;
        loadSet(folder.write("set.yaml", "version: 1\nlayers: []\n" + line), diagnostics);
        const std::string problems = allProblems(diagnostics);
        CHECK_MESSAGE((contains(problems, expected) && contains(problems, "set.yaml:3:")), problems);
    }
}

}  // namespace
}  // namespace pvj::test

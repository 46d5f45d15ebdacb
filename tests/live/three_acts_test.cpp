#include "formats/set/stored_scenes_file.hpp"
#include "support/night_rig.hpp"
#include "support/set_differences.hpp"

namespace pvj::test {
namespace {

std::string frontFile(const NightRig& rig) {
    return Path(rig.plan.portals.back().pictures.back().source.name).lexically_relative(rig.folder.path);
}

std::string actNames(const Set& set) {
    return join(namesOf(actsOf(set)), "|");
}

TEST_CASE("a guest's folder becomes an act that my scenes work on, and is undone, saved and recovered") {
    NightRig rig;
    rig.send("/scene/store");
    rig.folder.write("stick/DJ Güest/inner/1.jpg");
    REQUIRE(rig.replyTo(request::AddActOf{rig.folder.path / "stick/DJ Güest/"}).outcome == Reply::Outcome::Done);
    CHECK(actNames(*rig.show().set()) == "p|DJ Güest");
    CHECK(rig["/act/current"] == 1);
    rig.ask(request::Undo{});
    CHECK(actNames(*rig.show().set()) == "p");
    rig.ask(request::Redo{});

    rig.ask(request::SetValue{.address = "/act/DJ_Güest/start", .isUndoStep = true});
    rig.send("/scene/recall");
    rig.run(3);
    CHECK(frontFile(rig) == "stick/DJ Güest/inner/1.jpg");
    rig.restartAsSupervisor();
    std::filesystem::rename(rig.folder.path / "stick", rig.folder.path / "pulled");
    rig.run(3);
    CHECK(frontFile(rig) == "stick/DJ Güest/inner/1.jpg");

    std::filesystem::rename(rig.folder.path / "pulled", rig.folder.path / "stick");
    REQUIRE(rig.replyTo(request::Save{.hasConsent = true}).outcome == Reply::Outcome::Done);
    rig.restart();
    CHECK(actNames(*rig.show().set()) == "p|DJ Güest");
    CHECK(frontFile(rig).starts_with("p/"));
}

TEST_CASE("Undo goes back to the act before, and an act that plays keeps playing under a new name") {
    NightRig rig;
    rig.replyTo(request::AddActOf{rig.folder.path / "own.jpg"});
    rig.ask(request::SetValue{.address = "/act/next", .isUndoStep = true});
    rig.run();
    rig.ask(request::Undo{});
    rig.run();
    CHECK(rig["/act/current"] == 1);
    rig.ask(request::Redo{});
    rig.run();
    rig.edit(SetAct{.name = "own", .act = {.name = "Head liner", .playlist = "own"}});
    CHECK(rig.show().deck().act() == "Head liner");
}

TEST_CASE("a sting is passed over by its playlist, also in a saved set, and plays when it is launched") {
    NightRig rig;
    const std::string sting = rig.folder.path / "p/2.jpg";
    rig.edit(SetClip{.playlist = "p", .file = sting, .settings = {{"launch_only", 1}}});
    REQUIRE(rig.replyTo(request::Save{.hasConsent = true}).outcome == Reply::Outcome::Done);
    rig.restart();
    const std::string layer =
        rig.show().deck().look().parts().layerName(rig.show().deck().look().parts().layersOnAct().front());
    std::set<std::string> shown;
    for (int step = 0; step < 8; ++step) {
        rig.send("/layer/" + layer + "/next");
        rig.run(2);
        shown.insert(Path(rig.show().deck().pictureOfAct().value().name).filename());
    }
    CHECK(shown == std::set<std::string>{"1.jpg", "3.jpg", "4.jpg"});
    rig.send("/clip/launch", "2.jpg");
    rig.run(0.25);
    CHECK(rig.show().deck().pictureOfAct().value().name == sting);
}

TEST_CASE("the settings of a clip whose name is not UTF-8 are recovered") {
    NightRig rig;
    const std::string file = rig.folder.write("p/caf\xe9.mp4");
    rig.run(2);
    rig.edit(SetClip{.playlist = "p", .file = file, .settings = {{"clip_in", 0.5}}});
    rig.restartAsSupervisor();
    CHECK(rig.show().set()->playlists[0].clips->at(file).at("clip_in") == 0.5);
}

TEST_CASE("Undo of a recall marks the scene before it as the one on show") {
    NightRig rig("scenes: {one: {values: {/layer/a/x: 1}}, two: {values: {/layer/a/x: 2}}}\n");
    for (const char* address : {"/scene/one/recall", "/scene/two/recall"}) {
        rig.ask(request::SetValue{.address = address, .isUndoStep = true});
        rig.run(2);
    }
    rig.ask(request::Undo{});
    CHECK(rig["/scene/current"] == 1);
    rig.ask(request::Redo{});
    CHECK(rig["/scene/current"] == 2);
}

TEST_CASE("an edit that reaches both decks leaves no draft when the cue is closed") {
    NightRig rig;
    rig.send("/cue/on");
    rig.replyTo(
        request::Edit{SetClip{.playlist = "p", .file = rig.folder.path / "p/2.jpg", .settings = {{"clip_in", 0.5}}}},
        Side::Cue);
    rig.send("/cue/on", 0.0);
    rig.run(3);
    CHECK(rig.isUnsaved());
    CHECK(rig.performance().view().offeredDraft.empty());
}

TEST_CASE("a folder's subfolders are acts, after that of its own files") {
    const Folder folder;
    for (const char* file :
         {"night/10 Late/a.jpg", "night/2 [Warm] up/deep/b.jpg", "night/act/c.jpg", "night/empty/notes.txt"})
        folder.write(file);
    const auto load = [&folder] {
        Diagnostics diagnostics;
        SetFile set = loadSet(folder.path / "night", diagnostics);
        CHECK(allProblems(diagnostics) == "");
        return set.show;
    };
    CHECK(actNames(load()) == "2 [Warm] up|10 Late|act");
    folder.write("night/own.jpg");
    const SetWithValues set = load();
    CHECK(actNames(set) == "night|2 [Warm] up|10 Late|act");
    for (const ActDescription& act : set.acts) CHECK(playlistOfAct(set, act.name)->sources->size() == 1);
    CHECK(Show(set).resolve("/act/2__Warm__up/start"));
}

TEST_CASE("a clip's item carries its settings, and the file still plays once a round") {
    NightRig rig;
    rig.writeSet(
        "playlists: {p: {items: [{file: P/3.JPG, clip_in: 0.2, clip_mode: hold}, p, {file: own.jpg}]}}\nlayers: "
        "[{name: a, playlist: act}]\n");
    rig.restart();
    rig.folder.write("p/5.jpg");
    rig.run();
    rig.edit(SetClip{.playlist = "p", .file = rig.folder.path / "p/1.jpg", .settings = {{"clip_rate", 2}}});
    rig.replyTo(request::Save{.hasConsent = true});
    rig.restart();
    const PlaylistDescription& playlist = rig.show().set()->playlists.at(0);
    std::vector<std::string> files;
    for (const SourceSpec& source : *playlist.sources) files.push_back(Path(source.name).stem());
    CHECK(join(files, " ") == "1 2 3 4 5 own");
    CHECK(*playlist.settingsOf(playlist.sources->at(0)) == ClipSettings{{"clip_rate", 2}});
    CHECK(*playlist.settingsOf(playlist.sources->at(2)) == ClipSettings{{"clip_in", 0.2}, {"clip_mode", 1}});
}

TEST_CASE("a learned pad is tied to its file, plays it while held, lights up, and keeps it at hand") {
    NightRig rig;
    rig.performance().handle(InputEvent(MidiPortEvent{1, true, "Pads"}), rig.now);
    rig.ask(request::Learn{.address = "/clip/full", .value = "p/3.jpg", .holds = true});
    rig.note(40, 127);
    rig.note(40, 0);
    rig.run();
    rig.folder.write("p/0.jpg");
    rig.restart();
    rig.performance().handle(InputEvent(MidiPortEvent{1, true, "Pads"}), rig.now);
    rig.run();
    CHECK(rig.performance().clipsAtHand().at(0).source.name == rig.folder.path / "p/3.jpg");

    for (const int velocity : {100, 0}) {
        rig.note(40, velocity);
        rig.plan = rig.performance().advance({.seconds = kFrame}, rig.loader);
        CHECK(frontFile(rig) == (velocity > 0 ? "p/3.jpg" : "p/0.jpg"));
        CHECK(rig.performance().takeOutput(rig.now).midi.at(0).bytes ==
              std::vector<std::uint8_t>{0x90, 40, static_cast<std::uint8_t>(velocity > 0 ? 127 : 0)});
    }
    rig.ask(request::KeepClipsAtHand{.first = 1, .count = 99});
    CHECK(rig.performance().clipsAtHand().size() == 4);
}

TEST_CASE("a launch that waits is at hand first, at the place where its own direction starts it") {
    NightRig rig("clip: {quantize: bar}\nbindings: [{osc: /pad, to: /clip/launch, value: 2.jpg}]\n");
    const Path file = rig.folder.path / "p/3.jpg";
    rig.edit(SetClip{.playlist = "p",
                     .file = file,
                     .settings = {{"clip_out", 0.5}, {"clip_direction", static_cast<double>(ClipDirection::Reverse)}}});
    rig.send("/clip/full", "3.jpg");
    const std::vector<ClipAtHand> clips = rig.performance().clipsAtHand();
    REQUIRE(clips.size() == 2);
    CHECK(clips.front() == ClipAtHand{.source = SourceSpec::fromPath(file), .startShare = 0.5, .runsBackwards = true});
}

TEST_CASE("the shipped rack stays out of a saved set until it is changed") {
    NightRig rig;
    rig.send("/rack/strobe/latch");
    CHECK_FALSE(rig.isUnsaved());
    rig.replyTo(request::Save{.hasConsent = true});
    CHECK_FALSE(contains(rig.textOf("set.yaml"), "rack"));

    rig.send("/rack/strobe/rate", 4.0);
    rig.edit(AddRackEffect{dataFolder() / "shaders/effects/strobe.fs"});
    rig.run();
    rig.replyTo(request::Save{});
    const std::vector<ShaderUse> rack = rig.show().set()->rack;
    rig.restart();
    CHECK(rig.show().set()->rack == rack);
    CHECK(rig["/rack/strobe/rate"] == 4);
    CHECK(rig["/rack/strobe/latch"] == 0);
    CHECK(rig["/rack/strobe2/mix"] == 0);
}

TEST_CASE("after a crash a latch is still on, and a hold is not") {
    NightRig rig;
    rig.send("/rack/strobe/hold");
    rig.send("/rack/mirror/latch");
    rig.restartAsSupervisor();
    CHECK(rig["/rack/strobe/hold"] == 0);
    CHECK(rig["/rack/mirror/latch"] == 1);
}

TEST_CASE("a scene that the last release stored for a folder follows the act") {
    NightRig rig;
    rig.quit();
    rig.options.set = rig.folder.path / "p";
    rig.folder.write("p/shuffled/guest.jpg");
    const Path stored = storedScenesFile(rig.folder.path / "p/.");
    std::filesystem::create_directories(stored.parent_path());
    std::ofstream(stored)
        << "version: 1\nscenes:\n  mine: {whole: true, values: {/master/look: hero, /layer/hero/playlist: shuffled}}\n";
    rig.start();
    rig.send("/act/next");
    rig.send("/scene/mine/recall");
    rig.run(3);
    CHECK(frontFile(rig) == "p/shuffled/guest.jpg");
    rig.send("/act/next");
    rig.run(3);
    CHECK(frontFile(rig) != "p/shuffled/guest.jpg");
}

TEST_CASE("another set that is mixed in brings its rack") {
    NightRig rig;
    const Path other = rig.folder.write("other.yaml", "version: 1\nlayers: []\nrack: [{shader: grain, mix: 0.25}]\n");
    rig.editCue();
    rig.replyTo(request::OpenSet{other});
    rig.send("/mix/go");
    rig.run(3);
    CHECK(rig["/rack/grain/mix"] == 0.25);
}

TEST_CASE("mistakes in acts, titles, clips and the rack are named with their lines") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"acts: {a: nowhere}", "the set has no playlist 'nowhere'"},
        {"acts: {a: {title: t}}", "an act needs `playlist`"},
        {"acts: {a b: p, A_b: p}", "the same address as 'a b'"},
        {"acts: {a: {playlist: p, energy: [1, 0]}}", "the lower energy stands first"},
        {"acts: {a: {playlist: p, scenes: [gone]}}", "the set has no scene 'gone'"},
        {"acts: {a: p, b: p}", "no layer follows the acts"},
        {"titles: {t: {style: burn}}", "either `text` or `image`"},
        {"titles: {t: {text: a, style: outlin}}", "did you mean 'outline'"},
        {"rack: [{shader: mirror, latch: true}]", "has no key 'latch'"},
        {"bindings: [{note: 1, to: /cue/rack/zoom/mix}]", "both decks share"},
        {"bindings: [{note: 1, to: /rack/zom/mix}]", "the set has no shader at /rack/zom/"}};
    const Folder folder;
    folder.write("p/1.jpg");
    for (const auto& [line, problem] : cases) {
        Diagnostics diagnostics;
        loadSet(folder.write("set.yaml", "version: 1\nplaylists: {p: [p]}\nlayers: []\n" + line), diagnostics);
        const std::string problems = allProblems(diagnostics);
        INFO(problems);
        CHECK(contains(problems, "set.yaml:4:"));
        CHECK(contains(problems, problem));
    }
}

}  // namespace

}  // namespace pvj::test

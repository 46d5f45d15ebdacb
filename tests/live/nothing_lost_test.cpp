#include "formats/set/stored_scenes_file.hpp"
#include "live/files/drafts.hpp"
#include "support/looks.hpp"
#include "support/night_rig.hpp"

// The promise: whatever you did can be undone, and whatever you did not save is offered at the next start.

namespace pvj::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCalmScene = "scenes: {calm: {fade: 0, values: {/layer/a/x: 1}}}\n";

/// A show with a title that no file has.
struct TitledRig : NightRig {
    explicit TitledRig(const std::string& more = "") : NightRig(more) {
        ask(request::Edit{AddTextLayer{"Guest"}});
        run();
    }
    bool showsTitle() {
        run();
        return shareOf(plan, "Guest") == 1;
    }
    bool offersTitle() {
        run();
        const Path draft = performance().view().offeredDraft;
        return !draft.empty() && replyTo(request::OpenSet{draft}).outcome == Reply::Outcome::Done && showsTitle();
    }
};

void makeOlder(const Path& folder, std::chrono::hours age) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        fs::last_write_time(entry.path(), fs::last_write_time(entry.path()) - age);
}

std::string undoName(const PerformanceRig& rig) {
    return rig.performance().view().undoName;
}

TEST_CASE("the work of a crashed run is offered when its state is not taken up") {
    TitledRig rig;
    rig.running.reset();
    SUBCASE("a week later") {
        makeOlder(rig.folder.path, std::chrono::hours(200));
        makeOlder(stateFolder(), std::chrono::hours(168));
    }
    SUBCASE("after an edit of the set") {
        makeOlder(stateFolder(), std::chrono::hours(1));
    }
    SUBCASE("after more crashes") {
        for (int attempt = 0; attempt < kMaxRecoveryAttempts; ++attempt) rig.start();
    }
    SUBCASE("when another set is started") {
        rig.options.set = rig.folder.write("other.yaml", "version: 1\nlayers: []");
    }
    rig.start();
    CHECK_FALSE(rig.showsTitle());
    CHECK(rig.offersTitle());
}

TEST_CASE("a crash after Save as is taken up under the old name and under the new one") {
    for (const std::string name : {"set.yaml", "my-set.yaml"}) {
        NightRig rig;
        rig.replyTo(request::SaveAs{.file = rig.folder.path / "my-set.yaml"});
        rig.ask(request::Edit{AddTextLayer{"Guest"}});
        rig.run();
        rig.options.set = rig.folder.path / name;
        rig.start();
        rig.run();
        CHECK_MESSAGE(shareOf(rig.plan, "Guest") == 1, name);
    }
}

TEST_CASE("a crashed run becomes one draft, however many other sets are started") {
    TitledRig rig;
    rig.options.set = rig.folder.write("other.yaml", "version: 1\nlayers: []");
    rig.start();
    rig.restart();
    rig.restart();
    CHECK(yamlNamesIn(Drafts::folder()).size() == 1);
}

TEST_CASE("an outside edit and unsaved work are merged, and undo takes back only the edit") {
    TitledRig rig;
    rig.send("/layer/a/x", 0.5);
    rig.folder.write("set.yaml", rig.textOf("set.yaml") + "master: {hue: 5}\n");
    CHECK(rig.showsTitle());
    CHECK(rig["/master/hue"] == 5);
    CHECK(rig["/layer/a/x"] == 0.5);
    CHECK(rig.performance().view().offeredDraft.empty());
    CHECK(undoName(rig) == "reload set.yaml");
    rig.ask(request::Undo{});
    CHECK(rig["/master/hue"] == 0);
    CHECK(rig.showsTitle());
}

TEST_CASE("where an outside edit and unsaved work collide, the file wins and the work is offered") {
    NightRig rig;
    rig.send("/master/hue", 20.0);
    rig.folder.write("set.yaml", rig.textOf("set.yaml") + "master: {hue: 5}\n");
    rig.run();
    CHECK(rig["/master/hue"] == 5);
    CHECK(wasWarned(rig.log, "both changed /master/hue"));
    rig.replyTo(request::OpenSet{rig.performance().view().offeredDraft});
    CHECK(rig["/master/hue"] == 20);
}

TEST_CASE("a playlist that an outside edit removes stays for a layer that was added in the panel") {
    NightRig rig;
    rig.edit(DuplicateLayer{"a"});
    rig.writeSet("layers: [{name: a, image: own.jpg}]");
    rig.run(2);
    CHECK(shareOf(rig.plan, "own.jpg") == 1);
    CHECK(shareOf(rig.plan, "p/1.jpg") == 1);
    CHECK(rig.replyTo(request::Save{.hasConsent = true}).outcome == Reply::Outcome::Done);
}

TEST_CASE("a layer of the panel takes another name when an outside edit brings in a look with its name") {
    NightRig rig;
    rig.addOwnLayer();
    rig.edit(RenameLayer{.name = "own", .newName = "hero"});
    rig.folder.write("set.yaml", rig.textOf("set.yaml") + "looks: {hero: p}\n");
    rig.run(2);
    CHECK(join(namesOf(rig.show().set()->own.layers), " ") == "a hero2");
    CHECK(rig.show().set()->lookOwning({Section::Layer, "hero"}) != nullptr);
    CHECK(shareOf(rig.plan, "own.jpg") == 1);
}

TEST_CASE("undo names storing over a scene, and takes it back on the disk too") {
    NightRig rig(kCalmScene);
    rig.osc("/scene/calm/store", {1.0});
    rig.run();
    CHECK(undoName(rig) == "store over the scene calm");
    SUBCASE("by undo") {
        rig.ask(request::Undo{});
    }
    SUBCASE("or in a later run, from the scene's menu") {
        rig.restart();
        rig.ask(request::RestoreScene{"calm"});
    }
    rig.restart();
    rig.send("/scene/calm/recall");
    rig.run(2);
    CHECK(rig["/layer/a/x"] == 1);
}

TEST_CASE("closing the cue can be undone, and its work is offered") {
    NightRig rig;
    rig.editCue();
    rig.addOwnLayer();
    rig.send("/cue/layer/own/x", 0.5);
    rig.send("/cue/on", 0.0);
    rig.run();
    CHECK(contains(readFile(rig.performance().view().offeredDraft, 1U << 20U), "own.jpg"));
    CHECK(undoName(rig) == "close the cue");
    rig.ask(request::Undo{});
    CHECK(rig["/cue/layer/own/x"] == 0.5);
    CHECK_FALSE(rig.show().resolve("/layer/own/x"));
}

TEST_CASE("work in the cue that a save did not or does not go on holding is offered") {
    NightRig rig;
    rig.editCue();
    const std::string work = "own.jpg";
    SUBCASE("a second save, after the cue was closed") {
        rig.addOwnLayer();
        rig.replyTo(request::Save{.hasConsent = true});
        rig.send("/cue/on", 0.0);
    }
    SUBCASE("a playlist that the decks have in two versions") {
        rig.replyTo(request::AddPicturesOf{"a", {rig.folder.path / "own.jpg"}});
    }
    rig.replyTo(request::Save{.hasConsent = true});
    rig.restart();
    CHECK_FALSE(contains(rig.textOf("set.yaml"), work));
    CHECK(contains(readFile(rig.performance().view().offeredDraft, 1U << 20U), work));
}

TEST_CASE("a cue that a save holds whole leaves no draft, and is unsaved once it is mixed in") {
    NightRig rig;
    rig.editCue();
    rig.addOwnLayer();
    rig.replyTo(request::Save{.hasConsent = true});
    rig.run();
    CHECK_FALSE(rig.isUnsaved());
    SUBCASE("mixed in") {
        rig.send("/mix/go");
        rig.run(3);
        CHECK(rig.isUnsaved());
    }
    SUBCASE("left in the cue") {
        rig.restart();
        CHECK(rig.performance().view().offeredDraft.empty());
    }
}

TEST_CASE("a show that goes on after a crash takes in a file that was put back with its old date") {
    TitledRig rig;
    rig.running.reset();
    rig.folder.write("set.yaml", rig.textOf("set.yaml") + "master: {hue: 5}\n");
    makeOlder(rig.folder.path, std::chrono::hours(1));
    rig.start();
    CHECK(rig.showsTitle());
    CHECK(rig["/master/hue"] == 5);
}

TEST_CASE("a setting of the show is work and can be undone, but the tempo is only played") {
    NightRig rig;
    rig.send("/tempo/bpm", 133.0);
    CHECK_FALSE(rig.isUnsaved());
    rig.ask(request::SetValue{.address = "/tempo/offset", .value = 20.0, .isUndoStep = true});
    CHECK(rig.isUnsaved());
    rig.ask(request::Undo{});
    CHECK(rig["/tempo/offset"] == 0);
}

TEST_CASE("undoing a macro takes back its targets alone, and waits while another look plays") {
    NightRig rig("looks: {hero: p}\nmacros: {1: {to: {/layer/a/x: [0, 1]}}}");
    rig.ask(request::SetValue{.address = "/macro/1", .value = 0.5, .isUndoStep = true});
    rig.send("/layer/a/y", 0.25);
    SUBCASE("in the same look") {
        CHECK(undoName(rig) == "set macro 1");
        rig.ask(request::Undo{});
        CHECK(rig["/layer/a/x"] == 0);
        CHECK(rig["/layer/a/y"] == 0.25);
    }
    SUBCASE("in another") {
        rig.send("/master/look", std::string("hero"));
        CHECK(undoName(rig).empty());
    }
}

TEST_CASE("a draft that is saved into its set leaves the scenes that were stored since") {
    TitledRig rig;
    rig.restart();
    rig.send("/scene/store", 1.0);
    REQUIRE(rig.offersTitle());
    CHECK(rig.replyTo(request::Save{.hasConsent = true}).outcome == Reply::Outcome::Done);
    rig.restart();
    CHECK(rig.showsTitle());
    CHECK(rig.sceneNames() == "scene1");
}

TEST_CASE("a restart from the set keeps the layers that stored scenes need") {
    NightRig rig;
    rig.addOwnLayer();
    rig.send("/scene/store", 1.0);
    const Setup setup = rig.performance().snapshot().setup;
    rig.running.reset();
    const Start start = startAgain(rig.options, setup, std::nullopt, rig.log);
    rig.running = std::make_unique<PerformanceRig::Run>(rig.options, start, rig.log);
    rig.send("/scene/recall", 1.0);
    rig.run(2);
    CHECK(shareOf(rig.plan, "own.jpg") == 1);
}

TEST_CASE("opening another set can be undone") {
    TitledRig rig;
    rig.replyTo(request::OpenSet{rig.folder.write("other.yaml", "version: 1\nlayers: []")});
    CHECK(undoName(rig) == "open other.yaml");
    rig.ask(request::Undo{});
    CHECK(rig.showsTitle());
    CHECK(rig.performance().session().path() == rig.options.set);
    CHECK(rig.isUnsaved());
}

TEST_CASE("the venue's Reset can be undone, and a drag is one step") {
    NightRig rig;
    const Venue flat = rig.performance().venue();
    for (const double x : {0.1, 0.2}) {
        Venue pinned = flat;
        pinned.projection.corners[0].x = x;
        rig.ask(request::AdjustVenue{.before = rig.performance().venue(), .after = pinned, .gesture = 1});
    }
    const Venue pinned = rig.performance().venue();
    rig.ask(request::AdjustVenue{.before = pinned, .after = flat});
    rig.ask(request::Undo{});
    CHECK(rig.performance().venue() == pinned);
    rig.ask(request::Undo{});
    CHECK(rig.performance().venue() == flat);
    rig.ask(request::Redo{});
    rig.restart();
    CHECK(rig.performance().venue() == pinned);
}

TEST_CASE("a stored scene still shows its layers after Don't save") {
    NightRig rig;
    rig.send("/scene/store", 1.0);
    std::string picture = "p/1.jpg";
    SUBCASE("a layer was renamed") {
        rig.edit(RenameLayer{.name = "a", .newName = "hero"});
    }
    SUBCASE("a layer was removed") {
        rig.edit(RemoveLayer{"a"});
    }
    SUBCASE("the scene was stored with a new layer") {
        rig.addOwnLayer();
        rig.send("/scene/store", 1.0);
        picture = "own.jpg";
    }
    rig.run();
    rig.ask(request::AbandonWork{});
    rig.restart();
    CHECK(rig.performance().view().offeredDraft.empty());
    CHECK(shareOf(rig.plan, "p/1.jpg") == 1);
    CHECK(shareOf(rig.plan, "own.jpg") == 0);
    rig.send("/scene/recall", 1.0);
    rig.run(2);
    CHECK(shareOf(rig.plan, picture) == 1);
}

TEST_CASE("Save keeps the picture and the playlist that a layer has behind what it shows") {
    PerformanceRig rig(R"(playlists: {p: {items: [p], fade: 0}, q: [p/4.jpg]}
layers: [{name: a, playlist: p}, {name: b, image: own.jpg}]
scenes: {back: {fade: 0, values: {/layer/a/text: "", /layer/b/playlist: own image}}})");
    rig.start();
    rig.send("/layer/a/text", std::string("BACK AT 11"));
    rig.send("/layer/b/playlist", std::string("q"));
    rig.replyTo(request::Save{.hasConsent = true});
    rig.quit();
    rig.start();
    rig.run(2);
    CHECK(shareOf(rig.plan, "BACK AT 11") == 1);
    CHECK(shareOf(rig.plan, "p/4.jpg") == 1);
    rig.send("/scene/back/recall");
    rig.run(2);
    CHECK(shareOf(rig.plan, "p/1.jpg") == 1);
    CHECK(shareOf(rig.plan, "own.jpg") == 1);
}

TEST_CASE("a saved set opens on the same picture of a shuffle, at full level, also after files have come") {
    PerformanceRig rig("playlists: {p: {items: [p], fade: 0, order: shuffle}}\nlayers: [{name: a, playlist: p}]");
    rig.start();
    rig.send("/layer/a/item", 3.0);
    rig.run();
    const std::string picture = rig.plan.portals.at(0).pictures.at(0).source.name;
    rig.send("/master/level", 0.0);
    rig.replyTo(request::Save{.hasConsent = true});
    for (const char* added : {"p/notes.txt", "p/0.jpg", "p/00.jpg", "p/9.jpg"}) {
        rig.quit();
        rig.folder.write(added);
        rig.start();
        rig.run();
        CHECK_MESSAGE(shareOf(rig.plan, picture) == 1, added);
        CHECK(rig.plan.level == 1);
    }
}

TEST_CASE("a stored scene tells two pictures of the same name and folder name apart") {
    PerformanceRig rig("playlists: {p: {items: [y], subfolders: true, fade: 0}}\nlayers: [{name: a, playlist: p}]");
    for (const char* file : {"y/2023/100CANON/IMG_0001.JPG", "y/2024/100CANON/IMG_0001.JPG"}) rig.folder.write(file);
    rig.start();
    rig.run();
    rig.send("/scene/store", 1.0);
    rig.send("/layer/a/next");
    rig.run();
    rig.send("/scene/recall", 1.0);
    rig.run(2);
    CHECK(shareOf(rig.plan, "2023/100CANON/IMG_0001.JPG") == 1);
}

TEST_CASE("Save asks once before it writes over a person's text, and keeps that text beside the set") {
    TitledRig rig("# My notes\n");
    const std::string written = rig.textOf("set.yaml");
    CHECK(rig.replyTo(request::Save{}).outcome == Reply::Outcome::NeedsConsent);
    CHECK(rig.replyTo(request::Save{.hasConsent = true}).outcome == Reply::Outcome::Done);
    rig.restart();
    CHECK(rig.showsTitle());
    rig.send("/layer/a/x", 0.5);
    CHECK(rig.replyTo(request::Save{}).outcome == Reply::Outcome::Done);
    CHECK(rig.textOf("set.before-save.yaml") == written);
    CHECK(join(yamlNamesIn(rig.folder.path), " ") == "set set.before-save");
}

TEST_CASE("Save writes through a link, keeps the file's mode, and leaves a read-only file alone") {
    NightRig rig;
    const Path real = rig.folder.path / "real.yaml";
    fs::rename(rig.options.set, real);
    fs::create_symlink(real, rig.options.set);
    constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(real, kPrivate);
    rig.ask(request::Edit{AddTextLayer{"Guest"}});
    CHECK(rig.replyTo(request::Save{.hasConsent = true}).outcome == Reply::Outcome::Done);
    CHECK(fs::is_symlink(rig.options.set));
    CHECK(contains(rig.textOf("real.yaml"), "Guest"));
    CHECK(fs::status(real).permissions() == kPrivate);

    fs::permissions(real, fs::perms::owner_read);
    rig.send("/layer/title/text", "Other");
    CHECK(contains(rig.replyTo(request::Save{}).reason, "read-only"));
    CHECK(contains(rig.textOf("real.yaml"), "Guest"));
}

TEST_CASE("Save over a saved file in which somebody has made a typo keeps their text") {
    TitledRig rig;
    const Path file = rig.folder.path / "night.yaml";
    rig.replyTo(request::SaveAs{.file = file});
    rig.run();
    const std::string mistyped = rig.textOf("night.yaml") + "typo: 1\n";
    rig.folder.write("night.yaml", mistyped);
    rig.run();
    CHECK(rig.replyTo(request::Save{}).outcome == Reply::Outcome::Done);
    CHECK(rig.textOf("night.before-save.yaml") == mistyped);
}

TEST_CASE("a take plays what the autopilot decided that night, and no autopilot decides in its replay") {
    PerformanceRig rig(R"(layers: [{name: a, image: own.jpg}]
autopilot: {on: true, bars: 1}
scenes: {left: {fade: 0, values: {/layer/a/x: -1}}, right: {fade: 0, values: {/layer/a/x: 1}}})");
    rig.options.record = rig.folder.path / "night.take";
    rig.start();
    rig.run(5);
    const FramePlan last = rig.plan;
    rig.quit();
    REQUIRE(last.portals.at(0).values["x"] != 0);
    CHECK(plansOfTake(rig.options.record).back() == last);

    std::string undecided;
    std::ifstream take(rig.options.record);
    for (std::string line; std::getline(take, line);) undecided += line.starts_with("x ") ? "" : line + "\n";
    CHECK(plansOfTake(rig.folder.write("undecided.take", undecided)).back().portals.at(0).values["x"] == 0);
}

TEST_CASE("after Save from a folder's show, the folder opens the saved set") {
    PerformanceRig rig("");
    rig.options.set = rig.folder.path / "p";
    rig.start();
    rig.send("/autopilot/on", 0.0);
    rig.replyTo(request::AddLayerOf{rig.folder.path / "own.jpg"});
    rig.send("/scene/store", 30.0);
    SUBCASE("saved") {
        CHECK(rig.replyTo(request::Save{}).outcome == Reply::Outcome::Done);
        rig.quit();
        rig.start();
        rig.run(2);
        CHECK(rig.performance().session().path() == rig.folder.path / "p/portalvj.yaml");
        CHECK(shareOf(rig.plan, "own.jpg") == 1);
    }
    SUBCASE("and without Save, a stored scene brings its layer") {
        rig.run();
        rig.ask(request::AbandonWork{});
        rig.quit();
        rig.start();
        rig.send("/autopilot/on", 0.0);
    }
    rig.send("/scene/recall", 30.0);
    rig.run(3);
    CHECK(shareOf(rig.plan, "own.jpg") == 1);
}

}  // namespace
}  // namespace pvj::test

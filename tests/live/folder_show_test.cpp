#include "formats/set/stored_scenes_file.hpp"
#include "support/looks.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {
namespace {

struct FolderShowRig : PerformanceRig {
    FolderShowRig() : PerformanceRig("") {
        options.set = folder.path / "p";
        start();
        run();
    }
    const std::string& look() const { return show().deck().look().name(); }
};

}  // namespace

TEST_CASE("a folder plays by itself, with each look as a scene and no audio input") {
    FolderShowRig rig;
    CHECK(rig.look() == "cavern");
    CHECK(rig.show().set()->scenes.size() == rig.show().set()->looks.size());
    rig.run(20);
    CHECK(rig.look() != "cavern");
    CHECK(rig.look() != "starter");
    CHECK_FALSE(rig.show().needsAudio());
    CHECK_FALSE(rig.performance().session().hasUnsavedWork(Side::Live));
    CHECK(rig.log.warnings().empty());
}

TEST_CASE("a command to a layer of the starter look brings that look on, and it stays") {
    FolderShowRig rig;
    rig.osc("/layer/front/wobble", {0.9});
    rig.run(60);
    CHECK(rig.look() == "starter");
    REQUIRE(rig.plan.portals.size() == 4);
    CHECK(rig.plan.portals.back().values["wobble"] == Approx(0.9));
    CHECK(rig.plan.bloom == 0);
}

TEST_CASE("scenes that were stored before a folder had looks keep their numbers, and recall the starter look") {
    FolderShowRig rig;
    rig.quit();
    const Path stored = storedScenesFile(rig.folder.path / "p/.");
    std::filesystem::create_directories(stored.parent_path());
    std::ofstream(stored) << "version: 1\nscenes:\n  1: {values: {}}\n  2: {values: {/layer/front/x: 0.4}}\n";
    rig.start();
    rig.run();
    CHECK(rig.show().set()->scenes[2].name == "cavern");
    rig.send("/scene/recall", 2.0);
    rig.run(30);
    CHECK(rig.look() == "starter");
    CHECK(rig["/layer/front/x"] == 0.4);
    rig.run(30);
    CHECK_MESSAGE(rig.look() != "starter", "the autopilot goes on from a stored scene");
}

TEST_CASE("a scene that is stored in a look brings that look back after a restart, as it was played") {
    FolderShowRig rig;
    rig.send("/master/look", std::string("hero"));
    rig.run();
    rig.send("/macro/6", 1.0);
    const auto number = static_cast<double>(rig.show().set()->scenes.size() + 1);
    rig.send("/scene/store", number);
    rig.run();
    rig.quit();

    rig.start();
    rig.run();
    rig.send("/scene/recall", number);
    rig.run(3);
    CHECK(rig.look() == "hero");
    CHECK(rig["/macro/6"] == 1);
}

TEST_CASE("a look that is added shows the set's pictures, can be undone, and is kept by a save") {
    PerformanceRig rig("playlists: {p: [p]}\nlayers: [{name: hero, image: own.jpg}]");
    rig.start();
    const auto addLook = [&rig] {
        rig.ask(request::AddShippedLook{.name = "hero"});
        rig.run();
    };
    addLook();
    REQUIRE(rig.show().set()->looks.size() == 1);
    CHECK(shareOf(rig.plan, "p/1.jpg") == 2);
    rig.ask(request::Undo{});
    rig.run();
    CHECK(rig.show().set()->looks.empty());
    CHECK(shareOf(rig.plan, "own.jpg") == 1);

    addLook();
    const Path saved = rig.folder.path / "saved.yaml";
    rig.ask(request::SaveAs{.file = saved});
    rig.run();
    rig.quit();
    rig.options.set = saved;
    rig.start();
    rig.run();
    rig.send("/scene/recall", 2.0);
    rig.run(3);
    CHECK(shareOf(rig.plan, "own.jpg") == 0);
    CHECK(shareOf(rig.plan, "p/1.jpg") == 2);
    rig.send("/macro/2", 1.0);
    rig.run(0.5);
    CHECK(rig.plan.bloom == Approx(0.8));

    // The scene "mine" leads back.
    rig.send("/scene/recall", 1.0);
    rig.run(3);
    CHECK(shareOf(rig.plan, "own.jpg") == 1);
    CHECK(shareOf(rig.plan, "p/1.jpg") == 0);
}

TEST_CASE("deleting another look from the file changes nothing, and deleting the one that is on brings the first") {
    PerformanceRig rig("playlists: {p: [p]}\nlooks: {cavern: p, neon: p, hero: p}");
    rig.start();
    rig.send("/master/look", std::string("hero"));
    rig.writeSet("playlists: {p: [p]}\nlooks: {neon: p, hero: p}");
    rig.run(3);
    CHECK(rig.show().set()->looks.size() == 2);
    CHECK(rig.show().deck().look().name() == "hero");
    CHECK(rig["/master/bloom"] == 0.2);

    rig.writeSet("playlists: {p: [p]}\nlooks: {neon: p}");
    rig.run(3);
    CHECK(rig.show().deck().look().name() == "neon");
    CHECK(rig["/camera/blur"] == 0);
    CHECK(rig["/camera/fly"] > 0);
    CHECK_FALSE(rig.plan.portals.empty());
}

TEST_CASE("a change to a look's file is seen while the set plays") {
    PerformanceRig rig("playlists: {p: [p]}\nlooks: {hero: p, mine: {file: mine.yaml, playlist: p}}");
    rig.folder.write("mine.yaml", "version: 1\nlayers: [{name: a, image: own.jpg, size: 0.3}]");
    rig.start();
    rig.send("/master/look", std::string("mine"));
    rig.run();
    rig.folder.write("mine.yaml", "version: 1\nmaster: {haze: 0.5}\nlayers: [{name: a, image: own.jpg, size: 0.625}]");
    rig.run(3);
    CHECK(rig["/master/haze"] == 0.5);
    CHECK(rig.plan.portals.at(0).values["size"] == 0.625);
}

TEST_CASE("a saved set keeps a written tempo of 120, and gains none") {
    for (const std::string written : {"tempo: {bpm: 120}\n", ""}) {
        PerformanceRig rig(written + "layers: []");
        rig.start();
        rig.ask(request::SaveAs{rig.folder.path / "saved.yaml"});
        rig.run();
        CHECK(contains(readFile(rig.folder.path / "saved.yaml", 1U << 20U), "tempo:") == !written.empty());
    }
}

}  // namespace pvj::test

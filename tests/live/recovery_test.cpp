#include "formats/set/folder_show.hpp"
#include "formats/set/stored_scenes_file.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {
namespace {

constexpr const char* kOneLayer = "playlists: {old: [p]}\nlayers: [{name: a, playlist: old}]\n";

std::vector<Path> filesEndingIn(const Path& folder, const std::string& ending) {
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ending) files.push_back(entry.path());
    }
    return files;
}

/// The show as it stands must come back after a crash, from its take, and from "Save as".
void checkNothingIsLost(PerformanceRig& rig) {
    rig.send("/slot/1/wobble", 1.25);
    rig.ask(request::SaveAs{.file = rig.folder.path / "copy.yaml"});
    rig.run();
    rig.ask(request::ToggleRecording{});
    rig.running->disk.saver.finish(60);
    const Shared<Set> structure = rig.show().set();
    CHECK(plansOfTake(rig.options.record).back() == rig.plan);

    Diagnostics diagnostics;
    CHECK(loadSet(rig.folder.path / "copy.yaml", diagnostics).show.scenes.size() == structure->scenes.size());
    CHECK_MESSAGE(!diagnostics.hasErrors(), allProblems(diagnostics));

    rig.start();
    CHECK(rig["/slot/1/wobble"] == 1.25);
    CHECK(rig.show().set() == structure);
}

}  // namespace

TEST_CASE("a stored scene that names a playlist which has gone spoils no file") {
    PerformanceRig rig(kOneLayer);
    rig.options.record = rig.folder.path / "a.take";
    rig.start();
    rig.send("/scene/store");
    rig.writeSet("playlists: {new: [p]}\nlayers: [{name: a, playlist: new}]\n");
    rig.run();
    REQUIRE(rig.show().deck().look().parts().playlistOf(0).name == "new");
    checkNothingIsLost(rig);
}

TEST_CASE("stored scenes that are larger than a set may be spoil no file") {
    // Long names make a scene large without making the test slow.
    std::string text = "layers:\n";
    for (char letter = 'a'; letter < 'q'; ++letter)
        text += "- {image: own.jpg, name: " + std::string(60, letter) + "}\n";
    PerformanceRig rig(text);
    rig.options.record = rig.folder.path / "a.take";
    rig.start();
    for (int scene = 1; scene <= 100; ++scene) rig.send("/scene/store", static_cast<double>(scene));
    rig.run();
    REQUIRE(std::filesystem::file_size(storedScenesFile(rig.options.set)) > yaml::Limits{}.maxBytes);
    checkNothingIsLost(rig);
}

TEST_CASE("a folder whose name is not UTF-8 spoils no file") {
    PerformanceRig rig("");
    rig.options.set = rig.folder.write("caf\xe9/1.jpg").parent_path();
    rig.options.record = rig.folder.path / "a.take";
    rig.start();
    checkNothingIsLost(rig);

    Diagnostics diagnostics;
    const std::string text = folderSetText(rig.options.set, rig.options.set, Subfolders::No, diagnostics).value();
    const SetFile starter = loadSet(rig.folder.write("new.yaml", text), diagnostics);
    CHECK(allProblems(diagnostics) == "");
    CHECK(starter.show.playlists.at(0).sources->size() == 1);
}

TEST_CASE("a moved downbeat is still there after a crash") {
    PerformanceRig rig(kOneLayer);
    rig.start();
    double beat = 0;
    const auto follow = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame)
            rig.step({.seconds = 0.125, .beat = BeatReading{120, beat += 0.25}});
        return wrap(rig.show().clock().music().beat - beat + 0.5, 4) - 0.5;
    };
    follow(20);
    rig.send("/tempo/downbeat");
    const double shift = follow(80);
    REQUIRE(shift > 0.9);
    rig.start();
    CHECK(follow(80) == Approx(shift).epsilon(0.01));
}

TEST_CASE("after a crash a new --set counts, and one that the crashed run had does not count again") {
    PerformanceRig rig(kOneLayer);
    rig.options.overrides = {"/layer/a/x=1"};
    rig.start();
    rig.send("/layer/a/x", 2.0);
    rig.run();
    rig.options.overrides.emplace_back("/layer/a/y=3");
    rig.start();
    CHECK(rig["/layer/a/x"] == 2);
    CHECK(rig["/layer/a/y"] == 3);
}

TEST_CASE("a damaged state is set aside, and the show starts from its set") {
    for (const char* ending : {".yaml", ".setup"}) {
        PerformanceRig rig(kOneLayer);
        rig.start();
        rig.send("/layer/a/x", 2.0);
        rig.run();
        std::filesystem::resize_file(filesEndingIn(stateFolder(), ending).at(0), 40);
        rig.start();
        CHECK(rig["/layer/a/x"] == 0);
        CHECK(wasWarned(rig.log, "the saved state is damaged"));
        CHECK_FALSE(filesEndingIn(stateFolder(), ".damaged").empty());
    }
}

TEST_CASE("a second show of a set begins to save its state once the first has gone") {
    PerformanceRig rig(kOneLayer);
    rig.start();
    rig.run();
    std::unique_ptr<PerformanceRig::Run> first = std::move(rig.running);
    rig.start();
    rig.send("/layer/a/x", 2.0);
    rig.run();
    first->keeper.discard();
    first->disk.saver.finish(60);
    first.reset();
    rig.run();
    rig.start();
    CHECK(rig["/layer/a/x"] == 2);
}

TEST_CASE("an empty or damaged side file is set aside with a warning, and the show starts") {
    for (const std::string text : {"", "version: 1\n{{{ half a file"}) {
        for (const Path& name :
             {configFolder() / "learned.yaml", configFolder() / "venue.yaml", Path("set.scenes.yaml")}) {
            INFO(name.string(), ": ", text);
            PerformanceRig rig(kOneLayer);
            const Path file = rig.folder.write(name, text);
            rig.start();
            rig.run();
            CHECK(rig.plan.portals.size() == 1);
            CHECK(wasWarned(rig.log, file.filename().string() + ".damaged"));
            CHECK(readFile(file.string() + ".damaged", 99) == text);
        }
    }
}

TEST_CASE("a restart by the supervisor needs none of the files") {
    PerformanceRig rig(kOneLayer + std::string("bindings: [{osc: /knob, to: /layer/a/y, range: [0, 4]}]"));
    rig.start();
    rig.send("/layer/a/x", 2.0);
    rig.run();
    std::filesystem::remove_all(rig.folder.path);
    rig.restartAsSupervisor();
    rig.osc("/knob", {0.0});
    rig.osc("/knob", {0.5});
    rig.run(2);
    CHECK(rig.plan.portals.at(0).values["x"] == 2);
    CHECK(rig.plan.portals.at(0).values["y"] == 2);
}

}  // namespace pvj::test

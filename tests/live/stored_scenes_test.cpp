#include <sys/resource.h>

#include <csignal>

#include "formats/set/scenes.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {
namespace {

constexpr const char* kOwnImage = "layers: [{name: a, image: own.jpg}]\n";

/// While it lives, no file can grow past `bytes`.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{.rlim_cur = bytes, .rlim_max = before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit before_{};
    sighandler_t handler_;
};

/// The value of /layer/a/x in each scene that the files hold.
std::vector<double> storedPositions(const PerformanceRig& rig) {
    Diagnostics diagnostics;
    std::vector<double> positions;
    for (const SceneDescription& scene : loadSet(rig.options.set, diagnostics).show.scenes) {
        for (const Setting& setting : *scene.values) {
            if (setting.address == "/layer/a/x") positions.push_back(std::get<double>(setting.value));
        }
    }
    return positions;
}

void storePosition(const PerformanceRig& rig, double scene, double x) {
    rig.send("/layer/a/x", x);
    rig.send("/scene/store", scene);
}

}  // namespace

TEST_CASE("a store at any moment after the set was saved is kept") {
    PerformanceRig rig(kOwnImage);
    rig.start();
    for (int delay = 0; delay < 30; ++delay) {
        rig.writeSet(kOwnImage + ("seed: " + std::to_string(delay)));
        for (int frame = 0; frame < delay; ++frame) rig.step({.seconds = kFrame});
        const double x = delay;
        storePosition(rig, 1, x);
        rig.run();
        rig.send("/layer/a/x", -1.0);
        rig.send("/scene/recall", 1.0);
        rig.run(1.5);
        REQUIRE(rig["/layer/a/x"] == x);
        REQUIRE(storedPositions(rig) == std::vector{x});
    }
}

TEST_CASE("on a full disk a store is not called stored, stays in view, outlives a reload, and is tried again") {
    PerformanceRig rig(kOwnImage);
    rig.start();
    rig.run();
    std::vector<std::string> failures;
    std::string lastLine;
    {
        const FullDisk full(100);
        storePosition(rig, 1, 2);
        rig.run(0.25);
        lastLine = rig.log.lastLine().text;
        rig.writeSet(kOwnImage + std::string("seed: 4"));
        rig.run(5);
        failures = rig.performance().view().failedSaves;
    }
    CHECK(contains(lastLine, "cannot write"));
    CHECK(std::ranges::any_of(failures, [](const std::string& line) { return contains(line, "stored scenes"); }));
    CHECK(rig.show().set()->seed == 4);
    CHECK(rig.show().set()->scenes.size() == 1);
    CHECK(storedPositions(rig).empty());

    rig.run(5);

    CHECK(rig.performance().view().failedSaves.empty());
    CHECK(storedPositions(rig) == std::vector{2.0});
}

TEST_CASE("a scene that could not be saved beside its set is there at the next start") {
    PerformanceRig rig(kOwnImage);
    const Path stick = rig.folder.path / "stick", away = rig.folder.path / "away";
    rig.options.set = rig.folder.write("stick/set.yaml", "version: 1\nlayers: [{name: a, image: ../own.jpg}]");
    rig.start();
    // With a file in the folder's place, nothing can be written there, whoever runs the test.
    std::filesystem::rename(stick, away);
    rig.folder.write("stick");
    storePosition(rig, 1, 2);
    rig.run();
    rig.quit();
    CHECK(wasWarned(rig.log, "ending without having saved the stored scenes"));
    std::filesystem::remove(stick);
    std::filesystem::rename(away, stick);
    rig.start();
    rig.run();
    CHECK(storedPositions(rig) == std::vector{2.0});
}

TEST_CASE("two shows of one set keep each other's scenes") {
    PerformanceRig rig(kOwnImage);
    rig.start();
    std::unique_ptr<PerformanceRig::Run> other = std::move(rig.running);
    rig.start();
    for (const double scene : {1.0, 2.0, 3.0}) storePosition(rig, scene, scene);
    rig.run();
    std::swap(rig.running, other);
    storePosition(rig, 1, 9);
    rig.run();
    CHECK(storedPositions(rig) == std::vector{9.0, 2.0, 3.0});
}

TEST_CASE("a disk that fills and is cleared leaves the whole take") {
    PerformanceRig rig(kOwnImage);
    rig.options.record = rig.folder.path / "a.take";
    rig.start();
    rig.run();
    {
        const FullDisk full(std::filesystem::file_size(rig.options.record) + 7);
        rig.send("/layer/a/x", 2.0);
        rig.run(3);
    }
    rig.run(4);
    rig.quit();
    const std::vector<FramePlan> plans = plansOfTake(rig.options.record);
    CHECK(plans.size() == 64);
    CHECK(plans.back() == rig.plan);
}

}  // namespace pvj::test

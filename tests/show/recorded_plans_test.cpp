#include "base/text.hpp"
#include "support/performance_rig.hpp"
#include "support/plan_text.hpp"

namespace pvj::test {
namespace {

using Lines = std::vector<std::string>;

Path fixture(const std::string& name) {
    return Path(PORTALVJ_FIXTURES) / name;
}

/// Leaves the set to itself for two minutes, and then plays every scene, two macros, the cue and the mix.
std::vector<FramePlan> plansOfSet(const Path& file) {
    Diagnostics diagnostics;
    Show show(loadSet(file, diagnostics).show);
    REQUIRE_MESSAGE(!diagnostics.hasErrors(), allProblems(diagnostics));
    FakeLoader loader;
    std::vector<FramePlan> plans{show.advance({}, loader)};
    const auto play = [&](int frames) {
        for (int frame = 1; frame < frames; ++frame) show.advance({.seconds = 0.125}, loader);
        plans.push_back(show.advance({.seconds = 0.125}, loader));
    };
    const auto send = [&show](const std::string& address, double value) {
        show.apply({.target = show.resolve(address).value(), .value = value});
    };
    for (int round = 0; round < 14; ++round) play(69);
    for (int scene = 1; show.resolve(fmt::format("/scene/{}/recall", scene)); ++scene) {
        send("/scene/recall", scene);
        play(5);
        send(scene % 2 == 0 ? "/macro/8" : "/macro/2", 0.75);
        play(20);
    }
    send("/cue/on", 1);
    send("/cue/scene/next", 1);
    send("/mix/go", 1);
    for (int round = 0; round < 4; ++round) play(9);
    return plans;
}

/// With PORTALVJ_RECORD_PLANS set, it writes the file instead. That is for a shipped set that has been redesigned.
void checkAgainstRecord(const std::string& name, const std::vector<FramePlan>& plans) {
    INFO(name);
    const Path file = fixture("plans/" + name + ".txt");
    Lines planned;
    for (const FramePlan& plan : plans) planned.push_back(PlanContents(plan).summary());
    if (std::getenv("PORTALVJ_RECORD_PLANS") != nullptr) writeFileWhole(file, join(planned, "\n") + "\n");
    const Lines recorded = split(std::string(trim(readFile(file, yaml::Limits{}.maxBytes))), '\n');
    REQUIRE(planned.size() == recorded.size());
    for (std::size_t at = 0; at < planned.size(); ++at) {
        INFO("plan ", at, ": ", PlanContents(plans[at]).words());
        const Lines is = split(planned[at], ' '), was = split(recorded[at], ' ');
        REQUIRE(is[0] == was[0]);
        REQUIRE(std::abs(std::stod(is[1]) - std::stod(was[1])) < 0.005);
    }
}

}  // namespace

TEST_CASE("the shipped sets and a folder's show give their recorded plans") {
    for (const std::string& name : yamlNamesIn(dataFolder() / "sets"))
        checkAgainstRecord("shipped-" + name, plansOfSet(dataFolder() / "sets" / (name + ".yaml")));
    const Folder folder;
    for (int picture = 1; picture <= 7; ++picture) folder.write(fmt::format("night/{}.jpg", picture));
    checkAgainstRecord("shipped-folder", plansOfSet(folder.path / "night"));
}

TEST_CASE("released sets give their recorded plans") {
    for (const std::string name : {"version-1/set", "night/set", "night/saved", "night/worlds", "looks/saved",
                                   "acts/set", "prepared/set", "release-2/saved"})
        checkAgainstRecord(join(split(name, '/'), "-"), plansOfSet(fixture(name + ".yaml")));
}

TEST_CASE("a released take has its mark and its entry point") {
    const TakeIndex index = TakeIndex::of(fixture("prepared/take.take"));
    CHECK(index.marks.size() == 1);
    CHECK(index.starts.size() == 3);
}

TEST_CASE("released takes give their recorded plans") {
    constexpr std::size_t kFramesApart = 12;
    for (const std::string name :
         {"version-1", "version-2", "version-3", "night", "looks", "acts", "prepared", "release-2"}) {
        const std::vector<FramePlan> all = plansOfTake(fixture(name + "/take.take"));
        std::vector<FramePlan> some;
        for (std::size_t frame = 0; frame < all.size(); frame += kFramesApart) some.push_back(all[frame]);
        checkAgainstRecord(name + "-take", some);
    }
}

}  // namespace pvj::test

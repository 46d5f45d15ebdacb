#include "render/textures/clip_budget.hpp"

#include "render/textures/player_clock.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

constexpr ClipLoad kFullHdLoad{.pixelRate = 62e6, .pixels = 2'073'600, .frameBytes = 3'110'400};
constexpr std::size_t kGibibyte = std::size_t{1} << 30U;

/// Room to decode so many 1080p clips.
ClipBudget budgetFor(double clips) {
    return {.pixelRate = clips * kFullHdLoad.pixelRate, .memoryBytes = 4 * kGibibyte, .backwardBytes = kGibibyte};
}

std::vector<ClipDemand> differentClips(std::size_t count) {
    std::vector<ClipDemand> demands;
    for (std::size_t file = 0; file < count; ++file) demands.push_back({.file = file, .load = kFullHdLoad});
    return demands;
}

}  // namespace

TEST_CASE("within the budget any number of clips play in full, and only the first have several threads") {
    const std::vector<ClipGrant> grants = shareOut(budgetFor(40), differentClips(40));
    CHECK(std::ranges::all_of(grants, &ClipGrant::isInFull));
    CHECK(std::ranges::count_if(grants, [](const ClipGrant& grant) { return !grant.allowance.hasOneThread; }) == 16);
}

TEST_CASE("the card gets the most important clips that it has room for, and those leave the processor to the others") {
    ClipBudget budget = budgetFor(3);
    std::vector<ClipDemand> demands = differentClips(6);
    for (ClipDemand& demand : demands) demand.load.suitsHardware = true;
    const auto onCard = [&] {
        std::string marks;
        for (const ClipGrant& grant : shareOut(budget, demands)) marks += grant.allowance.mayUseHardware ? 'x' : '-';
        return marks;
    };
    CHECK(onCard() == "------");
    budget.hardwareDecoders = 4;
    CHECK(onCard() == "xxxx--");
    CHECK_FALSE(shareOut(budget, demands).back().isInFull());

    demands[0].load.suitsHardware = false;
    demands[1].isRefusedByHardware = true;
    for (std::size_t index = 2; index < demands.size(); ++index) demands[index].isOnHardware = true;
    CHECK(onCard() == "--xxxx");
    CHECK(std::ranges::all_of(shareOut(budget, demands), &ClipGrant::isInFull));

    // Those that are on the card stay, though a more important one could go there too.
    demands[0].load.suitsHardware = true;
    budget.hardwarePixelRate = 2.5 * kFullHdLoad.pixelRate;
    CHECK(onCard() == "--xx--");
}

TEST_CASE("over the budget the first clips keep their pace, and the others share the rest") {
    const std::vector<ClipGrant> grants = shareOut(budgetFor(10), differentClips(20));
    CHECK(grants[5].isInFull());
    CHECK(grants[6].pace == Approx(4.0 / 14));
    double clips = 0;
    for (const ClipGrant& grant : grants) clips += grant.pace;
    CHECK(clips == Approx(10));

    const std::vector<ClipGrant> farOver = shareOut(budgetFor(0.5), differentClips(20));
    CHECK(farOver.front().isInFull());
    CHECK(farOver.back().pace == 0.1);
}

TEST_CASE("when room is short, a second moment of a file borrows, and a file of its own takes turns") {
    std::vector<ClipDemand> demands = differentClips(4);
    demands[1].file = 0;
    ClipBudget budget = budgetFor(10);
    budget.memoryBytes = 110'000'000;
    const std::vector<ClipGrant> grants = shareOut(budget, demands);
    CHECK(grants[0].isInFull());
    CHECK(grants[1].kind == ClipGrant::Kind::Borrows);
    CHECK(grants[2].isInFull());
    CHECK(grants[3].kind == ClipGrant::Kind::TakesTurns);
    CHECK(shareOut(budgetFor(2), demands)[1].kind == ClipGrant::Kind::Borrows);
}

TEST_CASE("clips that go backwards share one memory for their chunks") {
    std::vector<ClipDemand> demands = differentClips(8);
    demands[0].goesBackwards = true;
    CHECK(shareOut(budgetFor(40), demands)[0].allowance.backwardBytes == kGibibyte / 2);
    for (ClipDemand& demand : demands) demand.goesBackwards = true;
    CHECK(shareOut(budgetFor(40), demands)[0].allowance.backwardBytes == kGibibyte / 8);
}

TEST_CASE("a player that has been slowed catches up without a jump, whichever way it goes") {
    for (const auto laps : {ClipSpan::Laps::Forwards, ClipSpan::Laps::Backwards, ClipSpan::Laps::Alternate}) {
        const ClipSpan span{.from = 1, .to = 4, .duration = 10, .laps = laps};
        double wanted = span.startOfLap(0);
        PlayerClock clock;
        clock.jumpTo(wanted, span);
        const auto step = [&](double pace) {
            const double before = clock.time();
            wanted = span.timeAfter(wanted, 0.07);
            clock.follow(wanted, span, pace);
            return span.secondsBetween(before, clock.time()) / 0.07;
        };
        for (int frame = 0; frame < 140; ++frame) REQUIRE(step(0.25) == Approx(0.25));
        CHECK(step(1) == Approx(1.5));
        for (int frame = 0; frame < 60; ++frame) REQUIRE(Range{0.999, 1.501}.contains(step(1)));
        CHECK(span.positionAt(clock.time()) == Approx(span.positionAt(wanted)));
        CHECK(step(1) == Approx(1));

        // A pause shows the very frame that the show means.
        step(0.25);
        clock.follow(wanted, span, 0.25);
        CHECK(clock.time() == wanted);
    }
}

}  // namespace pvj::test

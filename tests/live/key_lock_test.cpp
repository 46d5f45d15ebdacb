#include "support/night_rig.hpp"

namespace pvj::test {
namespace {

struct TypingRig : NightRig {
    TypingRig() : NightRig("scenes: {s: {values: {/layer/a/x: 1}}}\nmacros: {6: {to: {/layer/a/y: [0, 1]}}}\n") {}

    void key(const std::string& name, KeyEvent::Action action) const {
        performance().handle(InputEvent(KeyEvent{.name = name, .action = action, .time = now}), now);
    }
    void type(const std::string& words, double gap = 0.25) {
        for (const char letter : words) {
            const bool isCapital = letter >= 'A' && letter <= 'Z';
            const std::string name = letter == ' ' ? "space" : letter == '\n' ? "enter" : foldCase(std::string{letter});
            if (isCapital) key("shift", KeyEvent::Action::Press);
            key(name, KeyEvent::Action::Press);
            step({.seconds = gap / 2});
            key(name, KeyEvent::Action::Release);
            if (isCapital) key("shift", KeyEvent::Action::Release);
            step({.seconds = gap / 2});
        }
    }
};

TEST_CASE("a name that is typed outside a field leaves the show as if nobody had touched it") {
    for (const std::string name : {"dj sub max\n", "Bob Fox", "Max\n", "vinyl", "x g zone", "2 b 2 xxl"}) {
        INFO(name);
        TypingRig rig;
        Show untouched = rig.show();
        const double start = rig.now;
        rig.type(name);
        CHECK(rig["/status/keys_locked"] == 1);
        untouched.advance({.seconds = rig.now - start}, rig.loader);
        CHECK(rig.show().describe() == untouched.describe());
        CHECK(rig["/tempo/beat"] == Approx(untouched.number("/tempo/beat")));
        CHECK(rig["/shift"] == 0);
        CHECK(rig["/scene/current"] == 0);
        CHECK_FALSE(rig.show().hasCue());
        CHECK_FALSE(rig.isUnsaved());
        rig.run(2.5);
        rig.type("b");
        CHECK(rig["/master/blackout"] == 1);
    }
}

TEST_CASE("keys that are played are not locked") {
    TypingRig rig;
    rig.type("qqqqqaqaqa", 0.125);
    rig.run();
    rig.type("bxfd", 0.75);
    CHECK(rig["/status/keys_locked"] == 0);
    CHECK(rig["/layer/a/size"] == Approx(0.92));
    CHECK(rig["/master/blackout"] + rig["/master/freeze"] + rig["/cue/on"] == 3);
}

TEST_CASE("taking typing back keeps the cue's work and what other controls did meanwhile, and a take replays it") {
    TypingRig rig;
    rig.ask(request::ToggleRecording{});
    rig.send("/cue/on");
    rig.send("/cue/layer/a/size", 0.25);
    rig.type("ma");
    rig.osc("/layer/a/depth", {2.0});
    rig.type("xine");
    CHECK(rig["/cue/layer/a/size"] == 0.25);
    CHECK(rig["/layer/a/depth"] == 2);
    CHECK(rig["/layer/a/size"] == 0.8);
    CHECK(rig.isUnsaved());
    const Path take = rig.performance().view().recording;
    rig.quit();
    CHECK(plansOfTake(take).back() == rig.plan);
}

TEST_CASE("the lock by hand lasts until Escape") {
    TypingRig rig;
    rig.send("/keys/lock");
    rig.run(10);
    rig.type("b");
    CHECK(rig["/master/blackout"] == 0);
    rig.key("escape", KeyEvent::Action::Press);
    rig.type("b");
    CHECK(rig["/master/blackout"] == 1);
}

}  // namespace

}  // namespace pvj::test

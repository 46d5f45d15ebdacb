#include "support/night_rig.hpp"
#include "support/remote_rig.hpp"

namespace pvj::test {
namespace {

using PhoneJson = nlohmann::json;

constexpr const char* kPhoneSet = R"(
scenes: {calm: {fade: 0s, values: {/layer/a/wobble: 0}}, wild one: {fade: 0s, values: {/layer/a/wobble: 1}}}
titles: {Guest: {text: Guest}}
)";

struct PhoneRig {
    NightRig show{kPhoneSet};
    RemoteRig remote{show};
    RemoteRig::Peer& phone = remote.addPhone();

    PhoneRig() { remote.run(); }
    void warp(const RemoteRig::Peer& from, const PhoneJson& change, int gesture) {
        remote.send(from, {{"type", "warp"}, {"output", ""}, {"change", change}, {"gesture", gesture}});
    }
};

TEST_CASE("a touch is in the very next frame, and every phone learns of it") {
    PhoneRig rig;
    const RemoteRig::Peer& other = rig.remote.addPhone();
    rig.remote.set(rig.phone, "/master/blackout");
    rig.remote.frame();
    CHECK(rig.show.plan.level == 0);

    rig.remote.set(rig.phone, rig.phone.state["scenes"][1]["id"]);
    rig.remote.run();
    CHECK(rig.show["/layer/a/wobble"] == 1);
    CHECK(other.state["scenes"][1]["name"] == "wild one");
    CHECK(other.state["scenes"][1]["mark"] == "live");
    CHECK(other.state["values"]["/master/blackout"] == 1);
    CHECK(rig.remote.visitors.get().size() == 2);
    CHECK(rig.remote.visitors.get().front().kind == "iPhone");
}

TEST_CASE("without the key a connection gets nothing of the show, and the engine does nothing for it") {
    NightRig show(kPhoneSet);
    RemoteRig remote(show);
    const RemoteRig::Peer& wrong = remote.addPhone("00112233445566778899aabbccddeef0");
    const RemoteRig::Peer& empty = remote.addPhone("");
    const RemoteRig::Peer& pushy = remote.knock();
    const RemoteRig::Peer& silent = remote.knock();
    remote.set(pushy, "/master/blackout");
    remote.set(wrong, "/master/blackout");
    remote.run(PhoneHub::kSecondsForKey + 0.5);
    for (const RemoteRig::Peer* peer : {&wrong, &empty, &pushy})
        CHECK(PhoneJson(peer->texts).dump() == R"([{"refused":"key"}])");
    for (const RemoteRig::Peer* peer : {&wrong, &empty, &pushy, &silent}) CHECK(remote.isClosed(*peer));
    CHECK(silent.texts.empty());
    CHECK(show["/master/blackout"] == 0);
    CHECK(remote.viewsMade == 0);
    CHECK_FALSE(remote.hub.tick(show.now));
}

TEST_CASE("with the key a phone can play, and can neither save, record, edit nor name a file") {
    PhoneRig rig;
    for (const char* address : {"/scene/store", "/scene/calm/store", "/take/mark", "/layer/a/text", "/layer/a/font",
                                "/clip/launch", "/clip/full", "/tempo/source", "/learn/arm", "/cue/scene/calm/store",
                                "/rack/echo/mix", "/rack/echo/hold", "/scene/calm/recall/../store", "/*", ""}) {
        INFO(address);
        const RemoteRig::Peer& phone = rig.remote.addPhone();
        rig.remote.run();
        rig.remote.set(phone, address);
        CHECK(rig.remote.isClosed(phone));
        CHECK(rig.remote.frame() == 0);
    }
    rig.remote.send(
        rig.phone,
        {{"type", "clip"}, {"picture", rig.show.folder.path / "own.jpg"}, {"deck", "live"}, {"isFull", true}});
    rig.remote.send(rig.phone, {{"type", "want"}, {"pictures", {rig.show.folder.path / "own.jpg"}}});
    rig.remote.watch(rig.phone, "live", 0);
    rig.remote.run();
    CHECK_FALSE(rig.show.performance().view().fullClip);
    CHECK(rig.remote.ordered.empty());
    CHECK(rig.phone.state["clips"]["pads"].size() == 4);
    CHECK_FALSE(contains(PhoneJson(rig.phone.texts).dump(), rig.show.folder.path.filename()));
}

TEST_CASE("a clip's pad launches that clip, which was kept at hand while its page was in view") {
    PhoneRig rig;
    rig.remote.watch(rig.phone, "live", 0);
    rig.remote.run();
    CHECK(rig.show.performance().clipsAtHand().size() == 4);
    rig.remote.send(
        rig.phone,
        {{"type", "clip"}, {"picture", rig.phone.state["clips"]["pads"][2]["id"]}, {"deck", "live"}, {"isFull", true}});
    rig.remote.run();
    CHECK(rig.show.performance().view().fullClip.value().name == rig.show.folder.path / "p/3.jpg");
    CHECK(rig.phone.state["clips"]["pads"][2]["mark"] == "full");

    rig.remote.hub.close(rig.phone.id);
    rig.remote.run();
    CHECK(rig.show.performance().clipsAtHand().empty());
}

TEST_CASE("a phone that plays in the cue leaves the wall alone, but for what the show owns") {
    PhoneRig rig;
    rig.remote.set(rig.phone, "/cue/on");
    rig.remote.watch(rig.phone, "cue");
    rig.remote.run();
    REQUIRE(rig.phone.state["show"]["deck"] == "cue");
    for (const char* address : {"/scene/wild_one/recall", "/camera/x", "/master/blackout", "/mix/fader"})
        rig.remote.set(rig.phone, address, std::string_view(address) == "/mix/fader" ? 0.25 : 1, "cue");
    rig.remote.run();
    CHECK(rig.show["/cue/layer/a/wobble"] == 1);
    CHECK(rig.show["/cue/camera/x"] == 1);
    CHECK(rig.show["/layer/a/wobble"] == doctest::Approx(0.35));
    CHECK(rig.show["/camera/x"] == 0);
    CHECK(rig.show["/master/blackout"] == 1);
    CHECK(rig.show["/mix/fader"] == 0.25);
    CHECK(rig.phone.state["scenes"][1]["mark"] == "cue");
}

TEST_CASE("a phone that falls silent lets go within a second, and what it sent meanwhile is never played") {
    PhoneRig rig;
    rig.remote.hold(rig.phone, "/rack/strobe/hold", true);
    rig.remote.run(3);
    REQUIRE(rig.show["/rack/strobe/hold"] == 1);
    rig.phone.answers = false;
    rig.remote.run(0.9);
    CHECK(rig.show["/rack/strobe/hold"] == 0);

    // The Wi-Fi comes back, and delivers what the phone had sent.
    rig.remote.run(1);
    rig.remote.set(rig.phone, "/master/blackout");
    rig.remote.hold(rig.phone, "/rack/invert/hold", true);
    rig.phone.answers = true;
    rig.remote.run();
    CHECK(rig.show["/master/blackout"] == 0);
    CHECK(rig.show["/rack/invert/hold"] == 0);
    rig.remote.set(rig.phone, "/master/blackout");
    rig.remote.run();
    CHECK(rig.show["/master/blackout"] == 1);

    rig.phone.answers = false;
    rig.remote.run(Phone::kLostSeconds + 0.5);
    CHECK(rig.remote.isClosed(rig.phone));
}

TEST_CASE("a button that two phones hold stays on until both have let go, or have lost the key") {
    PhoneRig rig;
    const RemoteRig::Peer& other = rig.remote.addPhone();
    rig.remote.hold(rig.phone, "/rack/echo/hold", true);
    rig.remote.hold(other, "/rack/echo/hold", true);
    rig.remote.hold(rig.phone, "/rack/echo/hold", false);
    rig.remote.run();
    CHECK(rig.show["/rack/echo/hold"] == 1);
    rig.remote.hub.useKey("ffeeddccbbaa99887766554433221100");
    rig.remote.run();
    CHECK(rig.show["/rack/echo/hold"] == 0);
    CHECK(other.texts.back() == PhoneJson{{"refused", "key"}});
    CHECK(rig.remote.visitors.get().empty());
}

TEST_CASE("a phone's flood reaches the engine a little at a time, and past the limit the phone is cut off") {
    PhoneRig rig;
    for (int step = 1; step <= 1000; ++step) rig.remote.set(rig.phone, "/master/level", 1.0 / step);
    CHECK(rig.remote.frame() <= 32);
    rig.remote.run();
    CHECK(rig.show["/master/level"] == doctest::Approx(0.001));

    for (int press = 0; press < 20; ++press) rig.remote.set(rig.phone, "/scene/calm/recall");
    CHECK(rig.remote.frame() <= 4);
    CHECK_FALSE(rig.remote.isClosed(rig.phone));
    for (int press = 0; press < 100; ++press) rig.remote.set(rig.phone, "/scene/calm/recall");
    CHECK(rig.remote.isClosed(rig.phone));
    CHECK(wasWarned(rig.show.log, "presses faster than the limit"));
}

TEST_CASE("all phones share one view, and one too many is told so unless another has fallen silent") {
    PhoneRig rig;
    for (std::size_t count = 1; count < PhoneHub::kMostPhones; ++count) rig.remote.addPhone();
    const RemoteRig::Peer& late = rig.remote.addPhone();
    rig.remote.viewsMade = 0;
    rig.remote.run(2);
    CHECK(late.texts.back() == PhoneJson{{"refused", "full"}});
    CHECK(static_cast<double>(rig.remote.viewsMade) <= 2 * PhoneHub::kViewsASecond + 1);
    rig.phone.answers = false;
    rig.remote.run(1);
    CHECK_FALSE(rig.remote.isClosed(rig.remote.addPhone()));
    CHECK(rig.remote.isClosed(rig.phone));
}

TEST_CASE("a picture is made once for all phones, and a phone that does not confirm them gets only a few") {
    NightRig show;
    RemoteRig orders(show);
    PictureStock stock(orders);
    PictureOrigins origins;
    std::vector<std::string> names;
    for (int number = 0; number < 30; ++number) origins[names.emplace_back(std::to_string(number))] = SourceSpec{};
    std::array<PictureFeed, 2> feeds;
    for (PictureFeed& feed : feeds) feed.want(names);
    std::array<std::size_t, 2> sent{};
    for (int round = 0; round < 20; ++round) {
        for (std::size_t phone = 0; phone < feeds.size(); ++phone)
            sent[phone] += feeds[phone].takeDue(origins, stock).size();
        CHECK(std::set(orders.ordered.begin(), orders.ordered.end()).size() == orders.ordered.size());
        stock.dropUnwanted();
        for (const std::string& name : std::exchange(orders.ordered, {}))
            stock.takeJpeg(name, std::string(PictureFeed::kMostBytesOnTheirWay / 2, 'x'));
        for (const std::string& name : names) feeds[0].noteArrival(name);
    }
    CHECK(sent[0] == 30);
    CHECK(sent[1] == 2);
}

TEST_CASE("two phones drag two corners at once, a drag is one undo step, and a phone can undo nothing else") {
    PhoneRig rig;
    const RemoteRig::Peer& other = rig.remote.addPhone();
    rig.remote.watch(rig.phone, "live");
    rig.remote.run();
    const auto corner = [&rig](std::size_t index) { return rig.show.performance().venue().projection.corners[index]; };
    rig.warp(rig.phone, {{"kind", "corner"}, {"index", 0}, {"to", {{"x", 0.1}, {"y", 0.2}}}}, 1);
    for (int step = 0; step < 3; ++step)
        rig.warp(other, {{"kind", "corner"}, {"index", 2}, {"by", {{"x", -0.125}, {"y", 0}}}}, 1);
    // This one would dent the picture.
    rig.warp(other, {{"kind", "corner"}, {"index", 1}, {"to", {{"x", 0.1}, {"y", 0.9}}}}, 2);
    rig.remote.run();
    CHECK(corner(0) == Point{0.1, 0.2});
    CHECK(corner(1) == Point{1, 0});
    CHECK(corner(2) == Point{0.625, 1});
    CHECK(rig.phone.state["outputs"][0]["slices"][0]["corners"][2]["x"] == 0.625);

    rig.remote.send(rig.phone, {{"type", "undoWarp"}});
    rig.remote.run();
    CHECK(corner(0) == Point{0.1, 0.2});
    CHECK(corner(2) == Point{1, 1});
    rig.show.edit(DuplicateLayer{"a"});
    rig.remote.send(rig.phone, {{"type", "undoWarp"}});
    rig.remote.run();
    CHECK(rig.show.performance().view().layers.size() == 2);
    CHECK(contains(PhoneJson(rig.phone.texts).dump(), "only the panel can undo"));
    rig.show.restart();
    CHECK(corner(0) == Point{0.1, 0.2});
}

TEST_CASE("two fingers that drag in turns do not fill the history") {
    PhoneRig rig;
    rig.show.edit(DuplicateLayer{"a"});
    for (int move = 1; move <= 300; ++move) {
        const double x = move % 2 + (move % 2 == 0 ? 1 : -1) * move / 1000.0;
        rig.warp(rig.phone, {{"kind", "corner"}, {"index", move % 2}, {"to", {{"x", x}, {"y", 0}}}}, move % 2);
        rig.remote.frame();
    }
    for (int step = 0; step < 2; ++step) rig.show.ask(request::Undo{});
    CHECK(rig.show.performance().venue().projection.corners == Projection{}.corners);
    CHECK(rig.show.performance().view().undoName == nameOfEdit(DuplicateLayer{"a"}));
}

TEST_CASE("a phone closes the cue only if that writes no draft, and its refusals stay out of the log") {
    PhoneRig rig;
    rig.remote.set(rig.phone, "/cue/on");
    rig.remote.send(rig.phone, {{"type", "closeCue"}});
    rig.remote.run();
    CHECK_FALSE(rig.show.show().hasCue());

    rig.remote.set(rig.phone, "/cue/on");
    rig.remote.set(rig.phone, "/camera/x", 1, "cue");
    rig.remote.send(rig.phone, {{"type", "closeCue"}});
    rig.remote.set(rig.phone, "/scene/my own words/recall");
    rig.remote.run();
    rig.remote.set(rig.phone, "/cue/on", "off");
    rig.remote.run(1);
    CHECK(rig.show.show().hasCue());
    CHECK(rig.show.performance().view().drafts.empty());
    CHECK(contains(PhoneJson(rig.phone.texts).dump(), "The show has no /scene/my own words/recall now."));
    CHECK_FALSE(wasWarned(rig.show.log, "my own words"));
}

TEST_CASE("the remote's key lasts through a crash, in a file for its owner alone, and no longer than the show") {
    NightRig rig;
    const auto sending = [&rig] { return rig.performance().sending(); };
    CHECK(sending() == Sending{});
    rig.ask(request::ServeRemote{true});
    const std::string first = sending().remoteKey;
    rig.ask(request::RenewRemoteKey{});
    const Sending renewed = sending();
    CHECK(isRemoteKey(first));
    CHECK(renewed.remoteKey != first);
    rig.run();
    std::vector<Path> filesWithKey;
    for (const auto& entry : std::filesystem::directory_iterator(stateFolder())) {
        if (entry.is_regular_file() && contains(readFile(entry.path(), 1U << 22U), renewed.remoteKey))
            filesWithKey.push_back(entry.path());
    }
    REQUIRE(filesWithKey.size() == 1);
    using std::filesystem::perms;
    CHECK(std::filesystem::status(filesWithKey[0]).permissions() == (perms::owner_read | perms::owner_write));

    rig.restartAsSupervisor();
    CHECK(sending() == renewed);
    rig.run();
    rig.start();
    CHECK(sending() == renewed);

    rig.run();
    rig.options.remote = true;
    rig.restart();
    CHECK(sending().servesRemote);
    CHECK(sending().remoteKey != renewed.remoteKey);
    // An option is not remembered.
    rig.options.remote = false;
    rig.start();
    CHECK_FALSE(sending().servesRemote);
    rig.run();
    rig.quit();
    CHECK_FALSE(isThere(filesWithKey[0]));
}

}  // namespace
}  // namespace pvj::test

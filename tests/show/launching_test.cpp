#include "show/clips/clip_names.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

SetWithValues setWithClips(const std::string& more) {
    SetWithValues set =
        setFrom("playlists: {p: {items: [p], order: shuffle, fade: 3s}, other: [o]}\nseed: 3\n" + more).show;
    set.playlists[0].sources =
        playlistSources({"/p/a.jpg", "/p/b.jpg", "/p/Horn.mp4", "/p/deep/a.jpg", "/p/loop.mp4", "/p/7"}, {});
    set.playlists[0].clips = std::map<std::string, ClipSettings>{
        {"/p/Horn.mp4", {{"clip_in", 0.25}, {"clip_out", 0.75}, {"clip_mode", static_cast<double>(ClipMode::Clear)}}}};
    set.playlists[1].sources = playlistSources({"/o/sting.mp4", "/o/b.jpg"}, {});
    set.playlists[1].clips = std::map<std::string, ClipSettings>{{"/o/sting.mp4", {{"clip_rate", 0.5}}}};
    return set;
}

struct LaunchRig : ShowRig {
    explicit LaunchRig(const std::string& more = "layers: [{name: l, playlist: p}]") : ShowRig("layers: []") {
        show = Show(setWithClips(more));
        step(0);
    }
    const PictureShare& picture() const { return portal().pictures.back(); }
    bool isFull() const { return plan.hasOverlays(); }
};

TEST_CASE("a clip is found by its listed place, or by the end of its path in the act and then in the set") {
    const SetWithValues set = setWithClips("layers: []");
    const auto found = [&set](const Value& choice) {
        return clipChosenBy(choice, set, "").value_or(LaunchedClip{}).source.name;
    };
    CHECK(found(2.0) == "/p/b.jpg");
    CHECK(found(7.0) == "");
    CHECK(found("7") == "/p/7");
    CHECK(found("horn.MP4") == "/p/Horn.mp4");
    CHECK(found("orn.mp4") == "");
    CHECK(found("b.jpg") == "/p/b.jpg");
    CHECK(found("o/b.jpg") == "/o/b.jpg");
    CHECK(found("deep/a.jpg") == "/p/deep/a.jpg");
    CHECK(found("sting.mp4") == "/o/sting.mp4");
    for (const PlaylistDescription& playlist : set.playlists) {
        for (const SourceSpec& source : *playlist.sources) CHECK(found(clipNameOf(source, set)) == source.name);
    }
}

TEST_CASE("a launch is in the very next frame, on every copy, from the clip's start each time") {
    LaunchRig rig(
        "layers: [{name: l, playlist: p, copies: 4, item_step: 1, wrap: true}, {name: not, playlist: other, depth: "
        "90}]\ncamera: {fly: 1}");
    for (int press = 0; press < 3; ++press) {
        rig.run(0.7);
        rig.send("/clip/launch", "loop.mp4");
        rig.step();
        for (const Portal& portal : rig.plan.portals) {
            CHECK(portal.pictures.size() == 1);
            CHECK(portal.pictures.back().source.name == (portal.layer == "l" ? "/p/loop.mp4" : "/o/sting.mp4"));
        }
        CHECK(rig.picture().clipSeconds == 0);
    }
    CHECK(rig.show.padState(rig.target("/clip/launch"), 5.0) == PadState::Playing);
    CHECK(rig.show.padState(rig.target("/clip/launch"), "b.jpg") == PadState::Idle);
    CHECK(rig.show.padState(rig.target("/clip/launch"), 9.0) == PadState::Empty);
    rig.send("/clip/stop");
    rig.step();
    CHECK(rig.portal(0).pictures.back().source != rig.portal(1).pictures.back().source);
}

TEST_CASE("a launched picture gets a whole hold, wherever the grid of bars is") {
    LaunchRig rig("layers: [{name: l, playlist: p, hold_beats: 4}]");
    rig.run(1.9);
    rig.send("/clip/launch", "o/b.jpg");
    rig.run(2);
    CHECK(rig.weightOf("/o/b.jpg") == 1);
    rig.run(0.2);
    CHECK(rig.picture().source.name.starts_with("/p/"));
}

TEST_CASE("a launch waits for its bar, and then for its picture") {
    LaunchRig rig("layers: [{name: l, playlist: p}]\nclip: {quantize: bar, fade: 1}");
    rig.loader.loading = {"/o/b.jpg"};
    rig.run(0.5);
    rig.send("/clip/full", "o/b.jpg");
    rig.run(1.4);
    CHECK(rig.show.padState(rig.target("/clip/full"), "o/b.jpg") == PadState::Waiting);
    rig.run(0.2);
    CHECK_FALSE(rig.isFull());
    rig.loader.loading.clear();
    rig.run(0.5);
    REQUIRE(rig.isFull());
    CHECK(rig.portal().values["opacity"] == Approx(0.5));
}

TEST_CASE("a clip's own settings outrank the layer's, and are its alone") {
    LaunchRig rig("layers: [{name: l, playlist: p, clip_in: 0.5}]");
    rig.send("/clip/launch", "Horn.mp4");
    rig.step();
    CHECK(rig.picture().clipSeconds == Approx(0.5));
    CHECK(rig.picture().clipSpan == Range{0.25, 0.75});
    rig.send("/clip/launch", "loop.mp4");
    rig.step();
    CHECK(rig.picture().clipSpan == Range{0.5, 1});
    rig.send("/clip/launch", "sting.mp4");
    rig.step();
    rig.run(1);
    CHECK(rig.picture().clipSeconds == Approx(1.5));
}

TEST_CASE("a full-screen clip lasts until it is stopped, another is launched, or it clears") {
    LaunchRig rig("layers: [{name: l, playlist: p}]\nscenes: {s: {values: {/layer/l/x: 1}}}");
    rig.send("/clip/full", "loop.mp4");
    rig.send("/scene/recall");
    rig.run(5);
    REQUIRE(rig.isFull());
    CHECK(rig.portal().values.shape() == WindowShape::None);
    SUBCASE("stop") {
        rig.send("/clip/stop");
    }
    SUBCASE("launch") {
        rig.send("/clip/launch", 1.0);
    }
    SUBCASE("its end") {
        rig.send("/clip/full", "Horn.mp4");
        rig.run(0.9);
        CHECK(rig.picture().source.name == "/p/Horn.mp4");
        rig.run(0.2);
    }
    rig.step();
    CHECK_FALSE(rig.isFull());
}

TEST_CASE("letting a pad go brings back what was there, unless another clip has been launched since") {
    LaunchRig rig;
    const SourceSpec before = rig.picture().source;
    const auto sendAndStep = [&rig](const std::string& address, const std::string& name) {
        rig.send(address, name);
        rig.step();
    };
    sendAndStep("/clip/launch", "sting.mp4");
    sendAndStep("/clip/release", "sting.mp4");
    CHECK(rig.picture().source == before);
    sendAndStep("/clip/full", "sting.mp4");
    sendAndStep("/clip/full", "loop.mp4");
    sendAndStep("/clip/release", "sting.mp4");
    CHECK(rig.isFull());
    sendAndStep("/clip/release", "loop.mp4");
    CHECK_FALSE(rig.isFull());
}

TEST_CASE("layers are as far apart after a launch as before it, in any round of a shuffle") {
    for (const char* file : {"p/a.jpg", "p/b.jpg", "deep/a.jpg", "loop.mp4"}) {
        LaunchRig rig("layers: [{name: one, playlist: p}, {name: two, playlist: p, item: 3}]");
        for (int round = 0; round < 4; ++round) {
            for (int item = 0; item < 7; ++item) rig.send("/layer/one/previous");
            const double apart = wrap(rig["/layer/two/item"] - rig["/layer/one/item"], 6);
            rig.send("/clip/launch", file);
            rig.step();
            rig.send("/clip/stop");
            rig.step();
            CHECK(rig.portal(1).pictures.back().source.name.ends_with(file));
            CHECK(wrap(rig["/layer/two/item"] - rig["/layer/one/item"], 6) == apart);
        }
    }
}

TEST_CASE("a launched clip that clears gives the look its pictures back") {
    LaunchRig rig;
    rig.send("/clip/launch", "p/b.jpg");
    rig.step();
    rig.send("/clip/launch", "Horn.mp4");
    for (int frame = 0; frame < 120; ++frame) {
        rig.step();
        REQUIRE(rig.plan.portals.size() == 1);
    }
    CHECK(rig.weightOf("/p/b.jpg") == 1);
}

TEST_CASE("a clip keeps its settings while it fades out") {
    LaunchRig rig("layers: [{name: l, playlist: p}]\nclip: {fade: 2}");
    rig.send("/clip/full", "sting.mp4");
    rig.run(2);
    rig.send("/clip/full", "loop.mp4");
    rig.run(1);
    CHECK(rig.portal().pictures.at(0).clipSeconds == Approx(1.5).epsilon(0.02));
}

TEST_CASE("a broken clip changes nothing") {
    LaunchRig rig;
    const SourceSpec before = rig.picture().source;
    rig.loader.broken = {"/o/sting.mp4"};
    for (const char* address : {"/clip/launch", "/clip/full"}) {
        rig.send(address, "sting.mp4");
        rig.run(0.1);
        CHECK(rig.picture().source == before);
        CHECK_FALSE(rig.show.clips().waiting());
    }
}

}  // namespace

}  // namespace pvj::test

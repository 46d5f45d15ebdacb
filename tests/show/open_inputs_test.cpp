#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// The live sources that the next frame would open.
std::set<std::string> camerasOpenedBy(Show& show) {
    struct Watcher : AlwaysReadyLoader {
        PictureStatus request(const SourceSpec& source, Need need) override {
            if (source.isLive() && need == Need::Now) opened.insert(source.name);
            return AlwaysReadyLoader::request(source, need);
        }
        std::set<std::string> opened;
    };
    Watcher watcher;
    show.advance({.seconds = kFrame}, watcher);
    return watcher.opened;
}

bool needsAudioWithListeningShaders(const SetWithValues& description) {
    Show show(description);
    FakeLoader loader;
    show.advance({}, loader);
    loader.listening = loader.requested;
    show.advance({}, loader);
    return show.needsAudio();
}

}  // namespace

TEST_CASE("a camera opens only for a layer that is shown") {
    const std::set<std::string> camera{"pipewire:cam"};
    const std::vector<std::pair<std::string, double>> waysToHide{
        {"/layer/a/visible", 0}, {"/layer/a/opacity", 0}, {"/layer/a/scale", 0}, {"/layer/b/solo", 1}};
    for (const auto& [address, hiding] : waysToHide) {
        ShowRig rig(
            "layers: [{name: a, image: 'pipewire:cam'}, {name: b, image: b.jpg}]\n"
            "modulators: {m: {on: false, to: /layer/a/opacity}}");
        CHECK(camerasOpenedBy(rig.show) == camera);
        rig.send(address, hiding);
        CHECK(camerasOpenedBy(rig.show).empty());
        rig.send("/master/freeze");
        CHECK(camerasOpenedBy(rig.show).empty());
        rig.send("/master/freeze", 0.0);
        rig.send(address, 1 - hiding);
        CHECK(camerasOpenedBy(rig.show) == camera);
    }
}

TEST_CASE("a camera in a playlist opens when its turn comes, and not before") {
    SetFile set = setFrom("playlists: {p: {items: [p], fade: 0s}}\nlayers: [{name: a, playlist: p}]");
    set.show.playlists[0].sources = playlistSources({"/a.jpg", "/dev/video3", "/b.jpg"}, {});
    Show show(set.show);
    const auto next = [&show] { show.apply({.target = show.resolve("/layer/a/next").value()}); };
    CHECK(camerasOpenedBy(show).empty());
    next();
    CHECK(camerasOpenedBy(show) == std::set<std::string>{"/dev/video3"});
    next();
    camerasOpenedBy(show);
    CHECK(camerasOpenedBy(show).empty());
}

TEST_CASE("a camera in a shader's input opens only while that shader draws") {
    SetFile set = setFrom("layers: [{name: a, image: a.jpg, effects: [{name: fx, shader: echo}]}]");
    set.show.own.layers[0].effects[0].images["other"] = "/dev/video3";
    for (const char* address : {"/layer/a/fx/fx/mix", "/layer/a/visible"}) {
        Show show(set.show);
        CHECK(camerasOpenedBy(show) == std::set<std::string>{"/dev/video3"});
        show.apply({.target = show.resolve(address).value(), .value = 0.0});
        CHECK(camerasOpenedBy(show).empty());
    }
}

TEST_CASE("a generator's camera closes when a text takes the generator's place") {
    SetFile set = setFrom("layers: [{name: a, image: nebula}]");
    set.show.own.layers[0].generator.images["other"] = "/dev/video3";
    Show show(set.show);
    CHECK(camerasOpenedBy(show) == std::set<std::string>{"/dev/video3"});
    show.apply({.target = show.resolve("/layer/a/text").value(), .value = std::string("Hi")});
    for (int frame = 0; frame < 60; ++frame) camerasOpenedBy(show);
    CHECK(camerasOpenedBy(show).empty());
}

TEST_CASE("a modulator asks for the audio input only while it is on and moves something that is shown") {
    ShowRig rig("layers: [{name: a, image: a.jpg}]\nmodulators: {m: {shape: bass, to: /layer/a/x}}");
    for (const char* address : {"/mod/m/on", "/layer/a/visible", "/layer/a/opacity"}) {
        CHECK(rig.show.needsAudio());
        rig.send(address, 0.0);
        CHECK_FALSE(rig.show.needsAudio());
        rig.send(address, 1.0);
    }
    const std::string litByTheBass =
        "layers: [{name: a, image: a.jpg, opacity: 0}]\nmodulators: {m: {shape: bass, to: /layer/a/opacity}}";
    CHECK(ShowRig(litByTheBass).show.needsAudio());
}

TEST_CASE("a shader asks for the audio input only if the set names it and it is drawn") {
    const auto needsAudio = [](const std::string& text) { return needsAudioWithListeningShaders(setFrom(text).show); };
    CHECK(needsAudio("layers: [{name: a, image: spectrum}]"));
    CHECK_FALSE(needsAudio("layers: [{name: a, image: spectrum, visible: false}]"));
    CHECK(needsAudio("master: {effects: [{shader: echo}]}\nlayers: []"));
    CHECK_FALSE(needsAudio("master: {effects: [{shader: echo, mix: 0}]}\nlayers: []"));

    SetWithValues show = setFrom("playlists: {p: [p]}\nlayers: [{name: a, playlist: p}]").show;
    PlaylistDescription& playlist = show.playlists[0];
    playlist.sources = playlistSources({"/loops/ears.fs", "/loops/a.jpg", "/loops/b.jpg"}, {});
    playlist.items = {"/loops/EARS.fs"};
    CHECK(needsAudioWithListeningShaders(show));
    for (const char* item : {"/loops/*.fs", "/loops"}) {
        playlist.items = {item};
        CHECK_FALSE(needsAudioWithListeningShaders(show));
    }
}

}  // namespace pvj::test

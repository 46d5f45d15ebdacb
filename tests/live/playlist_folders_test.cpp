#include "support/performance_rig.hpp"

namespace pvj::test {

TEST_CASE("a flight plays on with its pictures when their folder goes") {
    PerformanceRig rig(
        "playlists: {p: [p]}\nlayers: [{name: a, playlist: p, copies: 4, wrap: true, item_step: 1}]\ncamera: {fly: 1}");
    rig.start();
    rig.run();
    std::filesystem::rename(rig.folder.path / "p", rig.folder.path / "away");
    SUBCASE("and the set is saved meanwhile") {
        std::ofstream(rig.options.set, std::ios::app) << "\nseed: 3\n";
    }
    SUBCASE("and one of them is no longer in memory") {
        rig.loader.broken = {rig.folder.path / "p/2.jpg"};
    }
    for (int second = 0; second < 20; ++second) {
        rig.run();
        REQUIRE(rig.plan.portals.size() >= 3);
    }
}

TEST_CASE("subfolders are watched too, though they are empty") {
    PerformanceRig rig("playlists: {p: {items: [p], subfolders: true}}\nlayers: [{name: a, playlist: p}]");
    std::filesystem::create_directories(rig.folder.path / "p/a/b");
    rig.start();
    rig.run();
    rig.folder.write("p/a/b/new.jpg");
    rig.run();
    CHECK(rig.show().deck().look().parts().playlistOf(0).sources->size() == 5);
}

TEST_CASE("a folder that was added in the panel is watched") {
    PerformanceRig rig("layers: []");
    rig.start();
    rig.ask(request::AddLayerOf{rig.folder.path / "p"});
    rig.run();
    REQUIRE(rig.show().deck().look().parts().playlistOf(0).sources->size() == 4);
    rig.folder.write("p/5.jpg");
    rig.run();
    CHECK(rig.show().deck().look().parts().playlistOf(0).sources->size() == 5);
}

TEST_CASE("a folder's shader is no reason to listen, also after its playlist is put in another order and saved") {
    PerformanceRig rig("playlists: {p: [p]}\nlayers: [{name: a, playlist: p}]");
    const Path shader = rig.folder.write(
        "p/0 [ears].fs",
        R"(/*{"INPUTS": [{"NAME": "sound", "TYPE": "audio"}]}*/ void main() { gl_FragColor = vec4(1); })");
    rig.loader.listening = {shader};
    rig.start();
    rig.run();
    const SourceSpec second = rig.show().deck().look().parts().playlistOf(0).sources->at(1);
    rig.ask(request::Edit{MovePicture{.picture = {.playlist = "p", .index = 1, .source = second}, .places = 1}});
    rig.options.set = rig.folder.path / "saved.yaml";
    rig.ask(request::SaveAs{rig.options.set});
    rig.run();
    rig.quit();
    rig.start();
    rig.run();
    CHECK(rig.show().deck().look().parts().playlistOf(0).sources->at(2) == second);
    CHECK(rig.plan.portals.at(0).pictures.at(0).source.name == shader);
    CHECK_FALSE(rig.show().needsAudio());
}

}  // namespace pvj::test

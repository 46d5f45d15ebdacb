#include "show/layers/playlist.hpp"

#include "show/seek.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {
std::string withPlaylist(const std::string& options, const std::string& layer = "") {
    return "playlists: {p: {items: [x], " + options + "}, q: [y]}\nlayers: [{name: a, playlist: p, " + layer + "}]";
}
}  // namespace

TEST_CASE("a shuffle plays everything once a round and nothing twice running") {
    for (const std::int64_t count : {2, 3, 4, 7, 64, 100}) {
        PlaylistDescription playlist;
        playlist.order = PlayOrder::Shuffle;
        playlist.sources = std::vector<SourceSpec>(static_cast<std::size_t>(count));
        std::set<std::vector<std::size_t>> orders;
        for (std::int64_t round = -5; round < 25; ++round) {
            std::vector<std::size_t> order;
            for (std::int64_t at = round * count; at < (round + 1) * count; ++at) {
                order.push_back(sourceIndexAt(playlist, 7, at));
                REQUIRE(order.back() != sourceIndexAt(playlist, 7, at - 1));
            }
            REQUIRE(std::set(order.begin(), order.end()).size() == order.size());
            orders.insert(order);
        }
        CHECK((orders.size() > 1) == (count > 2));
    }
}

TEST_CASE("a picture is found again by its saved name, whatever bytes its file's name has") {
    PlaylistDescription playlist;
    playlist.sources =
        std::vector<SourceSpec>{{.name = "/p/plain.jpg"}, {.name = "/p/caf\xe9.jpg"}, {.name = "/p/a\tb.jpg"}};
    for (const std::int64_t position : {0, 1, 2})
        CHECK(positionOfPicture(pictureName(playlist, 0, position), playlist, 0, 0) == position);
}

TEST_CASE("hold includes the fade") {
    ShowRig rig(withPlaylist("hold: 2s, fade: 1s"));
    rig.run(2.5);
    CHECK(rig.weightOf("p/2") == Approx(0.5));
    rig.run(2);
    CHECK(rig.weightOf("p/3") == Approx(0.5));
    CHECK(rig["/layer/a/item"] == 3);
}

TEST_CASE("a hold in bars changes on the bar") {
    ShowRig rig(withPlaylist("hold: 1 bar, fade: 1 beat"));
    rig.run(2.25);
    CHECK(rig.weightOf("p/2") == Approx(0.5));
}

TEST_CASE("without a hold a playlist moves only when told to, and each copy has its own item") {
    ShowRig rig(withPlaylist("fade: 0s", "copies: 2, item_step: 2, item: 2"));
    rig.run(60);
    CHECK(rig.weightOf("p/2") == 1);
    CHECK(rig.weightOf("p/4", 1) == 1);
    rig.send("/layer/a/previous");
    rig.send("/layer/a/previous");
    rig.step();
    CHECK(rig.weightOf("p/5") == 1);
    rig.send("/layer/a/playlist", "q");
    rig.run(1.1);
    CHECK(rig.weightOf("q/1") == 1);
}

TEST_CASE("a crossfade never pops, however it is interrupted") {
    ShowRig rig(withPlaylist("fade: 1s"));
    std::array<double, 5> before{1};
    for (std::uint64_t frame = 0; frame < 1500; ++frame) {
        if (frame < 1300 && randomAt(1, frame) % 9 == 0)
            rig.send("/layer/a/item", static_cast<double>(randomAt(2, frame) % 5 + 1));
        rig.step();
        double total = 0;
        for (std::size_t item = 0; item < before.size(); ++item) {
            const double weight = rig.weightOf("p/" + std::to_string(item + 1));
            REQUIRE(std::abs(weight - before[item]) < 0.1);
            total += before[item] = weight;
        }
        REQUIRE(total == Approx(1));
    }
    CHECK(before[static_cast<std::size_t>(rig["/layer/a/item"]) - 1] == 1);
}

TEST_CASE("the old picture holds until the new one is ready, and the timer waits for it") {
    ShowRig rig(withPlaylist("hold: 1s, fade: 0s"));
    rig.loader.loading = {"p/2"};
    rig.run(5.5);
    CHECK(rig.weightOf("p/1") == 1);
    rig.loader.loading.clear();
    rig.step();
    CHECK(rig.weightOf("p/2") == 1);
}

TEST_CASE("broken pictures are passed over in both directions") {
    ShowRig rig(withPlaylist("fade: 0s"));
    rig.loader.broken = {"p/2", "p/3"};
    rig.send("/layer/a/next");
    rig.step();
    CHECK(rig.weightOf("p/4") == 1);
    rig.send("/layer/a/previous");
    rig.step();
    CHECK(rig.weightOf("p/1") == 1);
}

TEST_CASE("another playlist starts forwards from its first picture") {
    ShowRig rig(withPlaylist("fade: 0s", "item: 3"));
    rig.loader.broken = {"q/1"};
    rig.send("/layer/a/playlist", "q");
    rig.run(1.1);
    CHECK(rig.weightOf("q/2") == 1);
    CHECK(rig.loader.requested.contains("q/3"));
    CHECK_FALSE(rig.loader.requested.contains("q/5"));
}

TEST_CASE("a scene brings back a layer's own image") {
    ShowRig rig("playlists: {p: [x]}\nlayers: [{name: a, image: a.jpg}]");
    rig.send("/scene/store", 1.0);
    rig.send("/layer/a/playlist", "p");
    rig.run(2);
    REQUIRE(rig.weightOf("p/1") == 1);
    rig.send("/scene/recall", 1.0);
    rig.run(2);
    CHECK(rig.weightOf("/nowhere/a.jpg") == 1);
}

TEST_CASE("a year is reached in a bounded number of steps, on the right picture") {
    ShowRig rig(withPlaylist("hold: 7s, fade: 1s"));
    const double year = 7.0 * 4'505'143 + 0.5;
    CHECK(stepsToReach(year).size() < 4000);
    for (const double seconds : stepsToReach(year)) rig.step(seconds);
    CHECK(rig.weightOf("p/4") == Approx(0.5).epsilon(1e-3));
    CHECK(std::abs(rig.portal().time - year) < 1e-6);
}

}  // namespace pvj::test

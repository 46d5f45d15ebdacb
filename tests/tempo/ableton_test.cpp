#include <set>

#include "support/rig.hpp"
#include "tempo/ableton_follower.hpp"

namespace pvj::test {
namespace {

const std::string kSlot = "/live/track/get/playing_slot_index";

/// Counts the requests of some seconds, by address, while Live answers only the heartbeat.
std::map<std::string, int> requestsBetween(AbletonFollower& live, double from, double to) {
    std::map<std::string, int> counts;
    for (int frame = 0; from + frame * kFrame < to; ++frame) {
        const double now = from + frame * kFrame;
        live.take({"/live/song/get/tempo", {120.0}}, now);
        for (const OscMessage& request : live.requests(now)) ++counts[request.address];
    }
    return counts;
}

}  // namespace

TEST_CASE("a first value fires nothing, and the answer to a repeated request is dropped") {
    AbletonFollower live;
    live.watch({{kSlot, {2.0}}});
    CHECK(live.take({kSlot, {2.0, 0.0}}, 1) == LiveReport::FirstValue);
    CHECK(live.take({kSlot, {2.0, 0.0}}, 2) == LiveReport::Repeat);
    CHECK(live.take({kSlot, {2.0, 1.0}}, 3) == LiveReport::News);
    CHECK(live.take({"/live/song/get/beat", {1.0}}, 3) == LiveReport::News);
    CHECK(live.take({"/live/song/get/beat", {1.0}}, 4) == LiveReport::News);
}

TEST_CASE("subscriptions are repeated while Live is stopped, and at once when it starts to play") {
    AbletonFollower live;
    live.take({"/live/song/get/is_playing", {0.0}}, 1);
    CHECK(requestsBetween(live, 1, 11)["/live/song/start_listen/beat"] == 4);
    live.take({"/live/song/get/is_playing", {1.0}}, 11);
    CHECK(requestsBetween(live, 11, 11.01)["/live/song/start_listen/beat"] == 1);
}

TEST_CASE("requests for tracks that are not there take turns, and cannot flood Live") {
    AbletonFollower live;
    for (int track = 0; track < 40; ++track) live.watch({{kSlot, {1.0 * track}}});
    requestsBetween(live, 1, 5);
    std::set<int> asked;
    int count = 0;
    for (int frame = 300; frame < 1200; ++frame) {
        live.take({"/live/error", {"Index out of range"}}, frame * kFrame);
        for (const OscMessage& request : live.requests(frame * kFrame)) {
            if (request.arguments.empty()) continue;
            asked.insert(std::get<int>(request.arguments[0]));
            ++count;
        }
    }
    CHECK(asked.size() == 40);
    CHECK(count <= 15 * 4);
}

TEST_CASE("neither an announcement nor a stranger's message counts as connected") {
    AbletonFollower live;
    live.take({"/live/startup", {}}, 1);
    live.take({"/fader", {1.0}}, 1);
    CHECK_FALSE(live.connected(1));
}

TEST_CASE("a rewind while stopped is not counted on from") {
    AbletonFollower live;
    live.take({"/live/song/get/is_playing", {0.0}}, 1);
    live.take({"/live/song/get/beat", {0.0}}, 1);
    requestsBetween(live, 1, 8);
    live.take({"/live/song/get/is_playing", {1.0}}, 8);
    CHECK_FALSE(live.read(8.1).value().beat);
    live.take({"/live/song/get/beat", {1.0}}, 8.5);
    CHECK(live.read(8.6).value().beat.value() == Approx(1.2));
}

}  // namespace pvj::test

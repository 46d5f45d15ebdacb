#include "remote/guards.hpp"
#include "support/night_rig.hpp"
#include "support/remote_rig.hpp"

namespace pvj::test {
namespace {

using QueryJson = nlohmann::json;

RemoteRig::Peer& addListener(RemoteRig& remote, const std::vector<std::string>& addresses) {
    RemoteRig::Peer& peer = remote.addPeer();
    remote.query.open({.connection = peer.id, .sender = kLoopbackHost});
    remote.run();
    for (const std::string& address : addresses)
        remote.query.takeCommand(peer.id, QueryJson{{"COMMAND", "LISTEN"}, {"DATA", address}}.dump());
    return peer;
}

std::vector<std::string> takeNotices(RemoteRig::Peer& peer) {
    std::vector<std::string> notices;
    for (const QueryJson& text : std::exchange(peer.texts, {}))
        notices.push_back(text["COMMAND"].get<std::string>() + " " + text["DATA"].get<std::string>());
    return notices;
}

TEST_CASE("OSCQuery gives each kind of parameter its type, access, range and value") {
    NightRig show("scenes: {one: {values: {/layer/a/x: 1}}}");
    RemoteRig remote(show);
    show.send("/layer/a/fog_color", "#ff8000");
    const auto leaves = RemoteRig::leavesOf(remote.node("/"));
    const auto summary = [&leaves](const std::string& path) {
        QueryJson leaf = leaves.at(path);
        CHECK_FALSE(leaf["DESCRIPTION"].get<std::string>().empty());
        return QueryJson{leaf["TYPE"], leaf["ACCESS"], leaf["VALUE"], leaf["RANGE"], leaf["CLIPMODE"]}.dump();
    };
    CHECK(summary("/master/level") == R"(["f",3,[1.0],[{"MAX":1.0,"MIN":0.0}],["both"]])");
    CHECK(summary("/layer/a/size") == R"(["f",3,[0.8],[{"MAX":1.5,"MIN":0.0}],["none"]])");
    CHECK(summary("/layer/a/item") == R"(["i",3,[1],[{"MAX":4,"MIN":1}],["none"]])");
    CHECK(summary("/master/blackout") == R"(["T",3,[false],null,null])");
    CHECK(summary("/layer/a/fit") == R"(["s",3,["cover"],[{"VALS":["cover","contain"]}],null])");
    CHECK(summary("/layer/a/fog_color") == R"(["r",3,["#ff8000ff"],null,null])");
    CHECK(summary("/title/text") == R"(["s",3,[""],null,null])");
    CHECK(summary("/scene/one/recall") == R"(["I",2,null,null,null])");
    CHECK(leaves.at("/scene/current")["ACCESS"] == 1);
    for (const auto& entry : leaves) {
        const QueryJson& leaf = entry.second;
        INFO(entry.first);
        CHECK(show.show().resolve(entry.first));
        if (leaf["TYPE"] == "s" && leaf.contains("RANGE"))
            CHECK(std::ranges::count(leaf["RANGE"][0]["VALS"], leaf["VALUE"][0]) == 1);
    }
    CHECK(leaves.size() == schemaOf(*show.show().set())->size());
}

TEST_CASE("OSCQuery answers for one attribute, and with the protocol's codes") {
    NightRig show;
    RemoteRig remote(show);
    CHECK(remote.node("/master/level", "VALUE").dump() == R"({"VALUE":[1.0]})");
    CHECK(remote.node("/master/", "TYPE").dump() == "{}");
    CHECK(remote.node("/layer", "CONTENTS")["CONTENTS"].contains("a"));
    CHECK(remote.get("/tempo/tap", "VALUE").status == 204);
    CHECK(remote.get("/master/level", "COLOUR").status == 400);
    CHECK(remote.get("/layer/b").status == 404);
    CHECK(remote.node("/anywhere", "HOST_INFO=1")["OSC_PORT"] == 8000);
    remote.run();
    CHECK_FALSE(remote.query.tick(show.now));
}

TEST_CASE(
    "OSCQuery has the looks that do not play, with their values, so with a change of look no path comes or goes") {
    NightRig show("looks: {cavern: p, neon: p}");
    RemoteRig remote(show);
    RemoteRig::Peer& client = addListener(remote, {});
    const std::string address =
        Address::ofLayer(show.show().set()->lookNamed("neon")->layers.front().name, "pad").text();
    show.send("/master/look", "cavern");
    show.send(address, 1.25);
    CHECK(remote.node(address)["VALUE"][0] == 1.25);
    show.send("/master/look", "neon");
    remote.run();
    CHECK(remote.node(address)["VALUE"][0] == show[address]);
    for (const std::string& notice : takeNotices(client))
        CHECK_MESSAGE(notice.starts_with("PATH_CHANGED /sele"), notice);
}

TEST_CASE("LISTEN sends each change once, with the type that the tree gives, until IGNORE") {
    NightRig show;
    RemoteRig remote(show);
    RemoteRig::Peer& client =
        addListener(remote, {"/master/level", "/master/blackout", "/layer/a/fog_color", "/tempo/tap", "/nowhere"});
    for (const char* nonsense :
         {"", "[[[[[[[[[[[[", R"({"COMMAND":"LISTEN","DATA":7})", R"({"COMMAND":"DANCE","DATA":"/"})"})
        remote.query.takeCommand(client.id, nonsense);
    remote.run();
    CHECK(client.binaries.empty());

    show.send("/master/level", 0.5);
    show.send("/master/blackout");
    show.send("/layer/a/fog_color", "#ff8000");
    show.send("/layer/a/x", 1.0);
    remote.run();
    using namespace std::string_literals;
    CHECK(std::exchange(client.binaries, {}) == std::vector{"/layer/a/fog_color\0\0,r\0\0\xff\x80\0\xff"s,
                                                            "/master/blackout\0\0\0\0,T\0\0"s,
                                                            "/master/level\0\0\0,f\0\0\x3f\0\0\0"s});
    remote.query.takeCommand(client.id, R"({"COMMAND":"IGNORE","DATA":"/master/level"})");
    show.send("/master/level", 0.25);
    remote.run();
    CHECK(client.binaries.empty());
}

TEST_CASE("OSCQuery's clients are told when a layer or the cue comes or goes") {
    NightRig show;
    RemoteRig remote(show);
    RemoteRig::Peer& client = addListener(remote, {});
    show.edit(RenameLayer{.name = "a", .newName = "b"});
    remote.run();
    CHECK(client.texts.at(1)["CONTENTS"]["size"]["TYPE"] == "f");
    CHECK(takeNotices(client) ==
          std::vector<std::string>{"PATH_REMOVED /layer/a", "PATH_ADDED /layer/b", "PATH_CHANGED /layer"});

    show.send("/cue/on");
    show.send("/cue/layer/b/x", 0.5);
    remote.run();
    CHECK(std::ranges::count(takeNotices(client), "PATH_ADDED /cue/layer") == 1);
    const auto inCue = RemoteRig::leavesOf(remote.node("/cue"));
    for (const auto& entry : inCue) CHECK_MESSAGE(show.show().resolve(entry.first), entry.first);
    CHECK(inCue.at("/cue/layer/b/x")["VALUE"][0] == 0.5);
    CHECK(remote.node("/layer/b/x")["VALUE"][0] == 0);
    show.send("/cue/on", 0.0);
    remote.run(3);
    CHECK(takeNotices(client).back() == "PATH_CHANGED /cue");
    CHECK(remote.get("/cue/layer").status == 404);
}

TEST_CASE("OSCQuery's clients are told when a range follows the act's files") {
    NightRig show;
    RemoteRig remote(show);
    RemoteRig::Peer& client = addListener(remote, {});
    show.folder.write("p/5.jpg");
    remote.run(3);
    CHECK(std::ranges::count(takeNotices(client), "PATH_CHANGED /clip/launch") == 1);
    CHECK(remote.node("/clip/launch")["RANGE"][0]["MAX"] == 5);
}

TEST_CASE("OSCQuery closes a client past its limit, and one that may no longer send OSC") {
    NightRig show;
    RemoteRig remote(show);
    remote.query.useSettings({.lan = true, .allowed = {}});
    const RemoteRig::Peer& tablet = remote.addPeer();
    remote.query.open({.connection = tablet.id, .sender = parseHostRange("192.168.1.20").value().host});
    for (std::size_t count = 1; count < QueryService::kMostClients; ++count)
        CHECK_FALSE(remote.isClosed(addListener(remote, {})));
    CHECK(remote.isClosed(addListener(remote, {})));
    CHECK_FALSE(remote.isClosed(tablet));
    remote.query.useSettings({});
    CHECK(remote.isClosed(tablet));
    CHECK(remote.queryVisitors.get().size() == QueryService::kMostClients - 1);
}

TEST_CASE("OSCQuery answers only machines that may send OSC, under this machine's names, and no foreign page") {
    const auto isLetIn = [](const std::string& sender, const std::string& host, const std::string& origin,
                            const OscSettings& osc) {
        return queryRefusal({.sender = parseHostRange(sender).value().host, .host = host, .origin = origin}, osc,
                            "Booth")
            .empty();
    };
    for (const char* host :
         {"127.0.0.1:8000", "10.0.0.2", "localhost:8000", "booth.local.", "BOOTH.local:8000", "booth"})
        CHECK_MESSAGE(isLetIn("127.0.0.1", host, "", {}), host);
    for (const char* host : {"", "other.test", "127.0.0.1.other.test", "booth.local.other.test:8000", "other.local",
                             "localhost:80@other.test", "10.0.0.0/8", "localhost, other.test"})
        CHECK_FALSE_MESSAGE(isLetIn("127.0.0.1", host, "", {}), host);
    CHECK(isLetIn("127.0.0.1", "localhost:8000", "http://localhost:8000", {}));
    for (const char* origin : {"http://other.test", "http://localhost:8001", "null"})
        CHECK_FALSE_MESSAGE(isLetIn("127.0.0.1", "localhost:8000", origin, {}), origin);

    const OscSettings onlyOne{.lan = true, .allowed = {parseHostRange("10.0.0.7").value()}};
    CHECK_FALSE(isLetIn("10.0.0.7", "10.0.0.2", "", {}));
    CHECK(isLetIn("10.0.0.7", "10.0.0.2", "", {.lan = true, .allowed = {}}));
    CHECK(isLetIn("10.0.0.7", "10.0.0.2", "", onlyOne));
    CHECK_FALSE(isLetIn("10.0.0.8", "10.0.0.2", "", onlyOne));
    CHECK(isLetIn("127.0.0.1", "localhost", "", onlyOne));
}

TEST_CASE("clients that read nothing lose what waits for them, and the others keep theirs") {
    WebOutbox outbox;
    const WebMessage large{.bytes = std::string(WebOutbox::kMostBytesEach / 4 * 3, 'x')};
    const ConnectionId greedy = outbox.add(), modest = outbox.add();
    outbox.send(modest, {.bytes = std::string("hello")});
    outbox.send(greedy, large);
    CHECK_FALSE(outbox.isClosing(greedy));
    outbox.send(greedy, large);
    CHECK(outbox.isClosing(greedy));
    CHECK(outbox.waitingBytes(greedy) == 0);

    std::vector<ConnectionId> slow(8);
    for (ConnectionId& connection : slow) outbox.send(connection = outbox.add(), large);
    std::size_t inAll = 0;
    for (const ConnectionId connection : slow) inAll += outbox.waitingBytes(connection).value();
    CHECK(inAll <= WebOutbox::kMostBytesInAll);
    CHECK(outbox.takeNext(modest));
}

}  // namespace
}  // namespace pvj::test

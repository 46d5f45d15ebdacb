#include "session/engine_link.hpp"
#include "support/night_rig.hpp"

namespace pvj::test {
namespace {

TEST_CASE("a request that is refused says why, and is no step for undo") {
    NightRig rig("scenes: {one: {}, two: {}}");
    const std::vector<std::pair<ShowRequest, std::string>> cases{
        {request::Edit{RemoveLayer{"b"}}, "cannot remove the layer b: "},
        {request::Edit{RenameScene{.name = "one", .newName = "TWO"}}, "cannot rename the scene one"},
        {request::SetValue{.address = "/layer/b/x"}, "the show has no /layer/b/x"},
        {request::SetValue{.address = "/tempo/beat"}, "can only be read"},
        {request::AddLayerOf{rig.folder.path / "nothing"}, "nothing"},
        {request::OpenSet{rig.folder.write("bad.yaml", "version: 1\ntypo: 1")}, "cannot be played"},
        {request::Undo{}, "there is nothing to undo"},
    };
    for (const auto& [wanted, reason] : cases) {
        const Reply reply = rig.replyTo(wanted);
        CHECK(reply.outcome == Reply::Outcome::Refused);
        CHECK_MESSAGE(contains(reply.reason, reason), reply.reason);
    }
    CHECK_FALSE(rig.isUnsaved());
}

TEST_CASE("a client edits and sees the deck that it has chosen, whatever the controls follow") {
    NightRig rig;
    CHECK(rig.replyTo(request::Edit{DuplicateLayer{"a"}}, Side::Cue).reason == "the cue is off");
    rig.send("/cue/on");
    CHECK(rig.replyTo(request::Edit{DuplicateLayer{"a"}}, Side::Cue).outcome == Reply::Outcome::Done);
    CHECK(rig.performance().view({.deck = Side::Cue}).layers.size() == 2);
    CHECK(rig.performance().view({.deck = Side::Live}).layers.size() == 1);
}

TEST_CASE("each client gets its own replies, and all may read one view") {
    const NightRig rig;
    EngineLink link;
    EngineClient first(link), second(link);
    first.post(request::Screenshot{});
    second.chooseDeck(Side::Cue);
    const std::uint64_t number = second.post(request::Quit{});
    first.askForView();
    second.askForView();

    const EngineLink::Inbox inbox = link.takeInbox();
    REQUIRE(inbox.requests.size() == 2);
    CHECK_FALSE(inbox.requests[0].asker.origin == inbox.requests[1].asker.origin);
    CHECK_FALSE(inbox.requests[0].asker.deck);
    CHECK(inbox.requests[1].asker.deck == Side::Cue);
    link.reply({{.asker = inbox.requests[1].asker}});
    const auto view = std::make_shared<const ShowView>(rig.performance().view());
    for (const EngineLink::Viewer& viewer : inbox.viewers) link.publish(viewer.asker, view);

    CHECK(first.takeReplies().empty());
    CHECK(second.takeReplies().at(0).asker.request == number);
    CHECK(first.takeView() == view);
    CHECK(second.takeView() == view);
}

}  // namespace
}  // namespace pvj::test

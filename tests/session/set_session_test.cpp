#include "session/set_session.hpp"

#include "formats/set/set_writer.hpp"
#include "show/edits.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

struct SessionRig {
    explicit SessionRig(const std::string& text) : session(setFrom(text), "set.yaml") { step(0); }
    Portal step(double seconds) { return session.show().advance({seconds}, loader).portals.at(0); }
    void send(const std::string& address, const Value& value) {
        session.show().apply({session.show().store().resolve(address).value(), value});
    }
    double operator[](const std::string& address) const {
        return session.show().store().number(session.show().store().resolve(address).value());
    }

    SetSession session;
    FakeLoader loader;
};

std::string withLayer(const std::string& keys) {
    return "playlists: {p: {items: [x], fade: 0s}}\nlayers: [{name: a, playlist: p, " + keys + "}]";
}

}  // namespace

TEST_CASE("a reload keeps time, the picture and what the performer moved, unless the edit changed that value") {
    SessionRig rig(withLayer("size: 0.5, wobble: 0.5, pad: 1"));
    rig.send("/layer/a/size", 0.1);
    rig.send("/layer/a/wobble", 0.1);
    rig.send("/layer/a/item", 3.0);
    rig.step(7);
    SetFile edited = setFrom(withLayer("size: 0.5, wobble: 0.9"));
    edited.show.playlists[0].files.insert(edited.show.playlists[0].files.begin(), "p/new");
    rig.session.reload(edited);
    const Portal portal = rig.step(1);
    CHECK(portal.time == 8);
    CHECK(portal.values["size"] == 0.1);
    CHECK(portal.values["wobble"] == 0.9);
    CHECK(portal.values["pad"] == 0.5);
    CHECK(rig.loader.paths[portal.pictures[0].id] == "p/3");
    CHECK(rig["/tempo/beat"] == 16);
}

TEST_CASE("storing over a written scene is no edit of the set, and keeps what the panel built") {
    const std::string text = withLayer("size: 0.5") + "\nscenes: {calm: {values: {/master/level: 0.5}}}";
    SessionRig rig(text);
    rig.session.edit([](ShowDescription& show) { duplicateLayer(show, 0); });
    rig.send("/scene/calm/store", 1.0);
    SetFile onDisk = setFrom(text);
    onDisk.show.scenes = rig.session.show().description().scenes;
    CHECK_FALSE(rig.session.differsFrom(onDisk));
    onDisk.show.playlists[0].files.emplace_back("p/new");
    CHECK(rig.session.differsFrom(onDisk));
    rig.session.reload(onDisk);
    CHECK(rig.session.show().store().layerCount() == 2);
}

TEST_CASE("undo brings back a removed layer with its values and modulators, and leaves a blackout alone") {
    SessionRig rig(withLayer("size: 0.5"));
    rig.send("/layer/a/size", 0.1);
    rig.session.edit([](ShowDescription& show) { addModulator(show, "/layer/a/x", "sine", 1); });
    rig.session.edit([](ShowDescription& show) { removeLayer(show, 0); });
    CHECK(rig.session.show().description().modulators.empty());
    rig.send("/master/blackout", 1.0);
    rig.session.undo();
    CHECK(rig["/layer/a/size"] == 0.1);
    CHECK(rig["/mod/x_sine/depth"] == 1);
    CHECK(rig["/master/blackout"] == 1);
    rig.session.redo();
    CHECK(rig.session.show().store().layerCount() == 0);
}

TEST_CASE("every shipped set, saved as it stands, reads back as the same show") {
    const Folder folder;
    for (const std::string& name : yamlNamesIn(dataFolder() / "sets")) {
        Diagnostics diagnostics;
        const SetFile before = SetSession(loadSet(dataFolder() / "sets" / (name + ".yaml"), diagnostics), "").current();
        const std::string text = setText(before, folder.path);
        const SetFile after = SetSession(loadSet(folder.write("saved.yaml", text), diagnostics), "").current();
        CHECK_MESSAGE(allProblems(diagnostics).empty(), allProblems(diagnostics));
        CHECK(setText(after, folder.path) == text);
        CHECK(after.bindings == before.bindings);
        CHECK(after.show.playlists == before.show.playlists);
        CHECK(after.show.scenes == before.show.scenes);
        CHECK(after.show.layers == before.show.layers);
    }
}

}  // namespace pvj::test

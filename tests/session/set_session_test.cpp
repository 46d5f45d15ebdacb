#include "session/set_session.hpp"

#include "base/named.hpp"
#include "formats/set/set_writer.hpp"
#include "session/set_and_file.hpp"
#include "support/rig.hpp"
#include "support/set_differences.hpp"

namespace pvj::test {
namespace {

struct SessionRig {
    explicit SessionRig(const SetFile& file)
        : session(file.show, {.path = "set.yaml", .file = asWrittenInFile(file)}, history) {}
    explicit SessionRig(const std::string& text) : SessionRig(setFrom(text)) { step(0); }
    void edit(const ShowEdit& change) { session.edit(change, Side::Live); }
    void reload(const SetFile& file) { session.reload(file, session.mappings()); }
    void undo() { history.move(History::Direction::Undo, Side::Live); }
    std::size_t layerCount() const { return session.show().set()->own.layers.size(); }
    Portal step(double seconds) { return session.advance({seconds}, loader).portals.at(0); }
    void send(const std::string& address, const Value& value) {
        session.apply({session.show().resolve(address).value(), value});
    }
    /// As if the first playlist's folder now held these.
    void useFiles(const std::vector<std::string>& files) {
        PlaylistDescription scanned = session.show().set()->playlists.at(0);
        scanned.sources = playlistSources(files, scanned);
        session.useSources(scanned);
    }
    double operator[](const std::string& address) const {
        return session.show().number(session.show().resolve(address).value());
    }

    History history;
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
    rig.reload(setFrom(withLayer("size: 0.5, wobble: 0.9")));
    rig.useFiles({"p/new", "p/1", "p/2", "p/3"});
    const Portal portal = rig.step(1);
    CHECK(portal.time == 8);
    CHECK(portal.values["size"] == 0.1);
    CHECK(portal.values["wobble"] == 0.9);
    CHECK(portal.values["pad"] == 0.5);
    CHECK(portal.pictures[0].source.name == "p/3");
    CHECK(rig["/tempo/beat"] == 16);
}

TEST_CASE("storing over a written scene is no edit of the set, and keeps what the panel built") {
    const std::string text = withLayer("size: 0.5") + "\nscenes: {calm: {values: {/master/level: 0.5}}}";
    SessionRig rig(text);
    rig.edit(DuplicateLayer{"a"});
    rig.send("/scene/calm/store", 1.0);
    SetFile onDisk = setFrom(text);
    onDisk.withoutStoredScenes = onDisk.show;
    onDisk.show.scenes = rig.session.show().set()->scenes;
    const int generation = rig.session.generation();
    rig.reload(onDisk);
    CHECK(rig.session.generation() == generation);
    rig.useFiles({"p/new"});
    CHECK(rig.layerCount() == 2);
}

TEST_CASE("undo brings back a removed layer with its values and modulators, and leaves a blackout alone") {
    SessionRig rig(withLayer("size: 0.5"));
    rig.send("/layer/a/size", 0.1);
    rig.edit(AddModulator{.target = "/layer/a/x", .depth = 1});
    rig.edit(RemoveLayer{"a"});
    CHECK(rig.session.show().set()->own.modulators.empty());
    rig.send("/master/blackout", 1.0);
    rig.undo();
    CHECK(rig["/layer/a/size"] == 0.1);
    CHECK(rig["/mod/x_sine/depth"] == 1);
    CHECK(rig["/master/blackout"] == 1);
    rig.history.move(History::Direction::Redo, Side::Live);
    CHECK(rig.layerCount() == 0);
}

TEST_CASE("a cued scene and a morph go on through reloads, edits and new pictures") {
    const std::string scenes = "\nscenes: {late: {fade: 2s, quantize: bar, values: {/layer/a/x: 2}}}";
    SessionRig rig(withLayer("size: 0.5") + scenes);
    const auto disturb = [&](const std::string& size) {
        rig.reload(setFrom(withLayer("size: " + size) + scenes));
        rig.edit(AddModulator{.target = "/layer/a/y"});
        rig.useFiles({"p/1", "p/" + size});
    };
    rig.step(0.5);
    rig.send("/scene/late/recall", 1.0);
    disturb("0.6");
    CHECK(rig.step(1.25).values["x"] == 0);
    rig.step(0.25);
    CHECK(rig.step(1).values["x"] == Approx(1));
    disturb("0.7");
    CHECK(rig.step(1).values["x"] == 2);
}

TEST_CASE("undo leaves a playlist's files as the folder has them") {
    SessionRig rig(withLayer("size: 0.5"));
    rig.session.beginStep(rig.session.show().resolve("/layer/a/size").value());
    rig.send("/layer/a/size", 0.1);
    rig.useFiles({"p/1", "p/new"});
    rig.undo();
    CHECK(rig["/layer/a/size"] == 0.5);
    CHECK(*rig.session.show().deck().look().parts().playlistOf(0).sources == playlistSources({"p/1", "p/new"}, {}));
}

TEST_CASE("a saved set holds every value that a set can hold") {
    const Folder folder;
    for (const char* picture : {"x/1.jpg", "x/2.jpg"}) folder.write(picture);
    const std::string text = withLayer("size: 0.5") + "\nmodulators: {m: {to: /layer/a/x, period: 2s, depth: 1}}";
    Diagnostics diagnostics;
    SessionRig rig(loadSet(folder.write("set.yaml", "version: 1\n" + text), diagnostics));
    SetSession& session = rig.session;
    const ParameterStore store = session.show().wholeStore();
    for (ParamId id = 0; id < store.size(); ++id) {
        const ParamSpec& spec = *store[id].spec;
        if (!isWritable(spec) || spec.has(Trait::NeverSaved)) continue;
        // An end of the knob at which it does not stand already.
        const double end = store.number(Target{id}) == store[id].knob.high ? store[id].knob.low : store[id].knob.high;
        rig.send(store.address({id}), spec.kind == Kind::Color ? Value(Color{1, 0, 1}) : Value(end));
    }
    const SetFile before = session.current();
    const Path file = folder.write("saved.yaml", setText(before, folder.path));
    const SetFile after = asOpened(loadSet(file, diagnostics));
    REQUIRE_FALSE(diagnostics.hasErrors());
    CHECK(SetDifferences(before.show, after.show).text() == "");
}

TEST_CASE("every shipped set, saved as it stands, reads back as the same show") {
    const Folder folder;
    for (const std::string& name : yamlNamesIn(dataFolder() / "sets")) {
        Diagnostics diagnostics;
        const SetFile before = asOpened(loadSet(dataFolder() / "sets" / (name + ".yaml"), diagnostics));
        const std::string text = setText(before, folder.path);
        const SetFile after = asOpened(loadSet(folder.write("saved.yaml", text), diagnostics));
        CHECK_MESSAGE(allProblems(diagnostics).empty(), allProblems(diagnostics));
        CHECK(setText(after, folder.path) == text);
        CHECK(after.bindings == before.bindings);
        CHECK(after.show.playlists == before.show.playlists);
        CHECK(after.show.scenes == before.show.scenes);
        CHECK(after.show.own.layers == before.show.own.layers);
        CHECK(after.show.own.modulators == before.show.own.modulators);
        CHECK(namesOf(after.show.looks) == namesOf(before.show.looks));
        CHECK(SetDifferences(before.show, after.show).text() == "");
    }
}

}  // namespace pvj::test

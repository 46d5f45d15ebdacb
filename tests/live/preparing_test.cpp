// What the panel asks for while a night is prepared, with no file edited by hand.
#include <fmt/format.h>
#include "formats/set/lost_files.hpp"
#include "formats/state/recent_paths.hpp"
#include "formats/venue/named_venues.hpp"
#include "show/set/words.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {
namespace {

struct PreparingRig : PerformanceRig {
    PreparingRig() : PerformanceRig("playlists: {p: [p]}\nlayers: [{name: a, playlist: p}]") {
        start();
        run();
    }

    void make(const ShowRequest& request) {
        const Reply reply = replyTo(request);
        REQUIRE_MESSAGE(reply.outcome == Reply::Outcome::Done, join(log.warnings(), "\n"));
        run();
    }
    void edit(const ShowEdit& change) { make(request::Edit{change}); }

    void saveAndReopen() {
        make(request::Save{.hasConsent = true});
        quit();
        start();
        run();
    }

    const Set& set() const { return *show().set(); }

    std::string filesOf(std::size_t playlist) const {
        std::vector<std::string> names;
        for (const SourceSpec& source : *set().playlists.at(playlist).sources)
            names.push_back(Path(source.name).stem());
        return join(names, " ");
    }

    ListedPicture listed(std::size_t index) const {
        return {.playlist = "p", .index = index, .source = set().playlists.front().sources->at(index)};
    }

    void turnKnob(std::uint8_t knob, std::initializer_list<std::uint8_t> values) {
        performance().handle(InputEvent(MidiPortEvent{1, true, "Knobs"}), now);
        for (const std::uint8_t value : values)
            performance().handle(InputEvent(MidiEvent{1, {0xb0, knob, value}, now}), now);
        run();
    }
};

TEST_CASE("typed names keep their spaces through a save, and their addresses have none") {
    PreparingRig rig;
    rig.edit(RenameLayer{.name = "a", .newName = "Big moon"});
    rig.edit(RenamePlaylist{.name = "p", .newName = "Zoë's pictures"});
    rig.make(request::StoreScene{.name = "Doors open", .color = Color{1, 0, 0, 1}});
    rig.saveAndReopen();

    CHECK(shownName(rig.set().own.layers.at(0)) == "Big moon");
    CHECK(shownName(rig.set().playlists.at(0)) == "Zoë's pictures");
    CHECK(shownName(rig.set().scenes.at(0)) == "Doors open");
    CHECK(rig.set().scenes.at(0).color == Color{1, 0, 0, 1});
    CHECK(rig.show().resolve("/scene/Doors_open/recall"));
    CHECK(wordsFor("/layer/Big_moon/glow_width", rig.set()) == "Big moon: glow width");
    CHECK(rig.plan.portals.at(0).pictures.size() == 1);
}

TEST_CASE("a scene that is stored under a name that is taken replaces none") {
    PreparingRig rig;
    rig.make(request::StoreScene{.name = "Doors open"});
    rig.send("/layer/a/x", 1.0);
    CHECK(rig.replyTo(request::StoreScene{.name = "doors open"}).outcome != Reply::Outcome::Done);
    REQUIRE(rig.set().scenes.size() == 1);
    rig.send("/scene/Doors_open/recall");
    rig.run(3);
    CHECK(rig["/layer/a/x"] == 0);
}

TEST_CASE("a playlist that was ordered and thinned goes on following its folder") {
    PreparingRig rig;
    rig.edit(RemovePicture{rig.listed(1)});
    rig.edit(MovePicture{.picture = rig.listed(2), .places = -2});
    CHECK(rig.filesOf(0) == "4 1 3");
    rig.folder.write("p/5.jpg");
    rig.run(3);
    CHECK(rig.filesOf(0) == "4 1 3 5");
    rig.saveAndReopen();
    CHECK(rig.filesOf(0) == "4 1 3 5");

    rig.edit(CopyPlaylist{"p"});
    rig.edit(BringBackPictures{"p"});
    CHECK(contains(rig.filesOf(0), "2"));
    CHECK(rig.filesOf(1) == "4 1 3 5");
}

TEST_CASE("a trimmed file that is listed twice is saved with its settings once") {
    PerformanceRig rig("playlists: {p: [own.jpg, {file: own.jpg, clip_in: 0.25}]}\nlayers: [{name: a, playlist: p}]");
    rig.start();
    rig.replyTo(request::Save{.hasConsent = true});
    Diagnostics diagnostics;
    CHECK(loadSet(rig.options.set, diagnostics).show.playlists.at(0).clips->size() == 1);
    CHECK(allProblems(diagnostics) == "");
}

TEST_CASE("a playlist that a layer shows is not removed") {
    PreparingRig rig;
    CHECK(rig.replyTo(request::Edit{RemovePlaylist{"p"}}).outcome != Reply::Outcome::Done);
    rig.edit(AddPlaylist{"For later"});
    rig.saveAndReopen();
    rig.edit(RemovePlaylist{"For_later"});
    CHECK(rig.set().playlists.size() == 1);
}

TEST_CASE("each macro of a new look changes its picture") {
    for (const bool copiesPicture : {false, true}) {
        PreparingRig rig;
        rig.edit(NewLook{.name = "Opening glow", .copiesPicture = copiesPicture});
        rig.run(3);
        const auto planWith = [&rig](const std::string& address, double value) {
            Show show(rig.show().capture());
            show.apply({.target = show.resolve(address).value(), .value = value});
            show.advance({.seconds = 0.3}, rig.loader);
            return show.advance({.seconds = 0.3}, rig.loader);
        };
        for (std::size_t macro = 1; macro <= kMacroCount; ++macro) {
            const std::string address = fmt::format("/macro/{}", macro);
            CHECK_MESSAGE(planWith(address, 0.1) != planWith(address, 1), address);
        }
    }
}

TEST_CASE("a macro that stands between two numbers of a file keeps its ranges through a save") {
    PreparingRig rig;
    rig.edit(NewLook{.name = "Mine", .copiesPicture = true});
    rig.run(3);
    const MacroList before = rig.set().looks.back().macros;
    for (std::size_t macro = 1; macro <= kMacroCount; ++macro) rig.send(fmt::format("/macro/{}", macro), 1.0 / 3);
    rig.saveAndReopen();
    rig.saveAndReopen();
    CHECK(rig.set().looks.back().macros == before);
}

TEST_CASE("a new look keeps its layers and values when it is left, and when the set is opened again") {
    PreparingRig rig;
    rig.make(request::StoreScene{.name = "Before"});
    rig.edit(NewLook{.name = "Opening glow"});
    rig.run(3);
    rig.make(request::AddLayerOf{rig.folder.path / "own.jpg"});
    rig.send("/layer/own/x", 0.5);
    const auto leaveAndReturn = [&rig] {
        rig.send("/scene/Before/recall");
        rig.run(3);
        CHECK(rig.plan.portals.size() == 1);
        rig.send("/scene/Opening_glow/recall");
        rig.run(3);
        CHECK(rig.plan.portals.size() == 2);
        CHECK(rig["/layer/own/x"] == 0.5);
    };
    leaveAndReturn();
    rig.saveAndReopen();
    leaveAndReturn();
}

TEST_CASE("a set that is saved in a variation of a new look leaves that look as it was") {
    PreparingRig rig;
    rig.edit(NewLook{.name = "Opening glow"});
    rig.run(3);
    rig.make(request::StoreScene{.name = "Variation"});
    rig.send("/layer/portal/x", 0.5);
    rig.saveAndReopen();
    CHECK(rig["/layer/portal/x"] == 0.5);
    rig.send("/layer/portal/y", 0.5);
    rig.run(3);
    rig.send("/scene/Opening_glow/recall");
    rig.run(3);
    CHECK(rig["/layer/portal/x"] == 0);
    CHECK(rig["/layer/portal/y"] == 0);
}

TEST_CASE("the new place of one lost file finds the others, and Undo takes that back") {
    PreparingRig rig;
    for (const char* file : {"stick/a/one.jpg", "stick/b/two.jpg"}) {
        rig.folder.write(file);
        rig.make(request::AddLayerOf{rig.folder.path / file});
    }
    std::filesystem::rename(rig.folder.path / "stick", rig.folder.path / "other stick");
    REQUIRE(lostPathsOf(rig.set()).size() == 2);
    rig.make(request::FindLostFiles{.lost = rig.folder.path / "stick/a/one.jpg",
                                    .folder = rig.folder.path / "other stick/a"});
    CHECK(lostPathsOf(rig.set()).empty());
    CHECK(rig.set().own.layers.back().image.value().name == rig.folder.path / "other stick/b/two.jpg");
    rig.ask(request::Undo{});
    CHECK(lostPathsOf(rig.set()).size() == 2);
}

TEST_CASE("a binding for the set travels in its file, and one for the machine does not") {
    PreparingRig rig;
    rig.ask(request::Learn{.address = "/layer/a/opacity", .home = BindingHome::Set});
    rig.turnKnob(21, {30, 35, 40, 45});
    rig.ask(request::Learn{.address = "/master/level", .home = BindingHome::Machine});
    rig.turnKnob(22, {30, 35, 40, 45});
    rig.restartAsSupervisor();
    rig.make(request::Save{.hasConsent = true});
    rig.quit();

    std::filesystem::remove_all(configFolder());
    rig.start();
    rig.turnKnob(21, {127, 0});
    rig.turnKnob(22, {127, 0});
    CHECK(rig["/layer/a/opacity"] == 0);
    CHECK(rig["/master/level"] == 1);
}

TEST_CASE("a named venue is in force until another is chosen, also after a restart") {
    PreparingRig rig;
    const auto setGamma = [&rig](double gamma) {
        Venue venue = rig.performance().venue();
        venue.projection.gamma = gamma;
        rig.make(request::AdjustVenue{.before = rig.performance().venue(), .after = venue});
    };
    setGamma(1.5);
    rig.make(request::SaveVenueAs{.name = "The Cellar"});
    CHECK(rig.performance().venue().projection.gamma == 1.5);
    setGamma(2);
    rig.quit();
    rig.start();
    CHECK(rig.performance().view().venueFile.stem() == "The Cellar");
    CHECK(rig.performance().venue().projection.gamma == 2);

    rig.make(request::ChooseVenue{});
    CHECK(rig.performance().venue().projection.gamma == 1.5);
    CHECK(rig.replyTo(request::SaveVenueAs{.name = "The Cellar"}).outcome != Reply::Outcome::Done);
    rig.make(request::SaveVenueAs{.name = "Garden", .isBlank = true});
    CHECK(rig.performance().venue().projection.gamma == 1);
    CHECK(namedVenues().size() == 2);
}

TEST_CASE("the icon plays the last set, or the demo if that does not open") {
    PerformanceRig rig("layers: []");
    const Path last = std::exchange(rig.options.set, "");
    rig.options.welcomes = true;
    noteRecentPath(kRecentSets, last);
    rig.start();
    CHECK(rig.performance().session().path() == last);
    rig.quit();
    rig.writeSet("typo: 1");
    rig.start();
    CHECK(rig.performance().session().path().filename() == "demo.yaml");
}

TEST_CASE("a take has its marks, and a replay that jumps into it gives the recorded frames") {
    PreparingRig rig;
    rig.send("/take/mark");
    const Path take = rig.performance().view().recording;
    REQUIRE(!take.empty());
    rig.send("/camera/fly", 0.5);
    rig.run(30);
    rig.edit(DuplicateLayer{"a"});
    rig.run(25);
    rig.send("/take/mark");
    rig.run(5);
    rig.quit();

    const TakeIndex index = TakeIndex::of(take);
    REQUIRE(index.marks.size() == 2);
    CHECK(index.seconds - index.marks.back() == doctest::Approx(5).epsilon(0.05));
    TakeReader reader(take);
    CHECK(reader.jumpTowards(index.marks.back(), index) > 35);
    Show show(SetWithValues{});
    std::vector<FramePlan> afterJump;
    while (const std::optional<FrameInput> input = reader.next(show))
        afterJump.push_back(show.advance(*input, rig.loader));
    const std::vector<FramePlan> all = plansOfTake(take);
    REQUIRE(afterJump.size() < all.size());
    CHECK(std::equal(afterJump.rbegin(), afterJump.rend(), all.rbegin()));
    std::filesystem::remove(take);
}

}  // namespace
}  // namespace pvj::test

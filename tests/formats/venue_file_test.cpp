#include "formats/venue/venue_file.hpp"

#include "base/named.hpp"
#include "support/rig.hpp"
#include "venue/outputs.hpp"

namespace pvj::test {

TEST_CASE("keys typed into the file of adjustments survive when the panel saves it") {
    const Folder folder;
    const Path file = folder.write("club.yaml", "version: 1\ngamma: 2\nosc: {port: 7000}\n");
    folder.write("club.adjusted.yaml", R"(version: 1
osc: {feedback: 0, lan: true, allow: [192.168.1.0/24, 10.0.0.7]}
midi: {ignore: ["Café: 1, #2", "true"]}
half_rate: true
decoder: Software
ableton: {host: 192.168.1.5, reply_port: 12001}
)");
    Diagnostics diagnostics;
    VenueFiles files = loadVenue(file, diagnostics);
    REQUIRE(files.adjusted.osc.allowed.size() == 2);
    CHECK(files.adjusted.decoder == ClipDecoder::Software);
    CHECK(files.adjusted.ignoredMidi == std::vector<std::string>{"Café: 1, #2", "true"});
    files.adjusted.projection.flipX = true;
    const std::string text = adjustmentsText(files);
    CHECK(text.find("gamma") == std::string::npos);
    writeFileWhole(adjustmentsFile(file), text);
    CHECK(loadVenue(file, diagnostics).adjusted == files.adjusted);
    CHECK_FALSE(diagnostics.hasErrors());
}

TEST_CASE("outputs come back from the adjustments as they were, also over a venue that has none") {
    const Folder folder;
    const Path file = folder.write("club.yaml", "version: 1\nmonitor: HDMI-1\ngamma: 2\n");
    Diagnostics diagnostics;
    VenueFiles files = loadVenue(file, diagnostics);
    addOutput(files.adjusted);
    files.adjusted.outputs[1] = {.name = "bühne", .monitor = "2", .crop = {0.25, 0, 0.5, 1}, .blends = false};
    files.adjusted.outputs[1].projection.mesh = Mesh{}.resampled(5, 3);
    files.adjusted.outputs[1].projection.corners[2] = {0.875, 1};
    writeFileWhole(adjustmentsFile(file), adjustmentsText(files));
    CHECK(loadVenue(file, diagnostics).adjusted == files.adjusted);
    CHECK(allProblems(diagnostics) == "");
}

TEST_CASE("an output with no name gets a letter that no other has") {
    const Folder folder;
    Diagnostics diagnostics;
    const Venue venue =
        loadVenue(folder.write("club.yaml", "version: 1\noutputs: [{}, {name: a}, {}]"), diagnostics).written;
    CHECK(namesOf(venue.outputs) == std::vector<std::string>{"B", "a", "C"});
}

TEST_CASE("a mistake in the outputs is named with its line") {
    const Folder folder;
    for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"outputs: [{monitor: DP-1}, {monitor: dp-1}]", "has the monitor DP-1 already"},
             {"outputs: [{name: a}, {name: A}]", "called 'a' already"},
             {"outputs: [{}, {}, {}, {}, {}, {}, {}, {}, {}]", "limit of 8 outputs"},
             {"outputs: [{canvas: 100x100}]", "no key 'canvas'"},
             {"outputs: [{crop: [0.45, 0, 1, 1]}]", "reaches past the canvas"},
             {"outputs: [{crop: [0, 0, 0,5, 1]}]", "left, top, width and height"},
             {"outputs: [{crop: [0, 0, 1920, 1080]}]", "1920"},
             {"outputs: [{corners: {top_left: [1, 1]}}]", "corners cross"},
             {"outputs: [{mesh: [[0, 0], [1, 1]]}]", "rows of 2 to 17 points"},
             {"mesh: [[[0, 0], [1, 0]], [[0, 1]]]", "has 1 points, and the first has 2"},
             {"flip_x: true\noutputs: [{}]", "`flip_x` does nothing beside `outputs`"}}) {
        Diagnostics diagnostics;
        loadVenue(folder.write("club.yaml", "version: 1\n" + text), diagnostics);
        INFO(allProblems(diagnostics));
        CHECK(contains(allProblems(diagnostics), cause));
        CHECK(contains(allProblems(diagnostics), "club.yaml:2"));
    }
}

}  // namespace pvj::test

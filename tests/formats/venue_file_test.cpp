#include "formats/venue_file.hpp"

#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("keys typed into the file of adjustments survive when the panel saves it") {
    const Folder folder;
    const Path file = folder.write("club.yaml", "version: 1\ngamma: 2\nosc: {port: 7000}\n");
    folder.write("club.adjusted.yaml", R"(version: 1
osc: {feedback: 0, lan: true, allow: [192.168.1.0/24, 10.0.0.7]}
midi: {ignore: ["Café: 1, #2", "true"]}
half_rate: true
ableton: {host: 192.168.1.5, reply_port: 12001}
)");
    Diagnostics diagnostics;
    VenueFiles files = loadVenue(file, diagnostics);
    REQUIRE(files.adjusted.osc.allowed.size() == 2);
    CHECK(files.adjusted.ignoredMidi == std::vector<std::string>{"Café: 1, #2", "true"});
    files.adjusted.projection.flipX = true;
    const std::string text = adjustmentsText(files);
    CHECK(text.find("gamma") == std::string::npos);
    writeFileWhole(adjustmentsFile(file), text);
    CHECK(loadVenue(file, diagnostics).adjusted == files.adjusted);
    CHECK_FALSE(diagnostics.hasErrors());
}

}  // namespace pvj::test

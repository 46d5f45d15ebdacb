#include "support/rig.hpp"

namespace pvj::test {
namespace {

std::string problemsOfLooks(const std::string& rest, const std::string& ownLook = "") {
    const Folder folder;
    folder.write("a.jpg");
    folder.write("own.yaml", "version: 1\n" + ownLook);
    Diagnostics diagnostics;
    loadSet(folder.write("set.yaml", "version: 1\nplaylists: {photos: [a.jpg]}\n" + rest), diagnostics);
    return allProblems(diagnostics);
}

}  // namespace

TEST_CASE("a set needs no layers beside its looks, whose names may be in any letter case") {
    CHECK(problemsOfLooks("looks: {Cavern: PHOTOS, mine: {file: own.yaml, playlist: photos, energy: 0.2}}",
                          "layers: [{name: a, image: a.jpg}]") == "");
}

TEST_CASE("a mistake among the looks is named with its line") {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"looks: {cavren: photos}", "there is no look called 'cavren'"},
             {"looks: {cavern: fotos}", "the set has no playlist 'fotos'"},
             {"looks: {mine: {file: gone.yaml}}", "there is no look file 'gone.yaml'"},
             {"looks: {cavern: {playlist: photos, energy: 2}}", "1"},
             {"master: {look: hero}\nlooks: {cavern: photos}", "the set has no look 'hero'"},
             {"looks: [cavern]", "`looks`"}}) {
        const std::string problems = problemsOfLooks(text);
        INFO(problems);
        CHECK(contains(problems, "set.yaml:3:"));
        CHECK(contains(problems, cause));
    }
}

TEST_CASE("a mistake in a look's file is named there, and a look cannot bring itself in") {
    const std::string set = "looks: {mine: {file: own.yaml}}";
    CHECK(contains(problemsOfLooks(set, "layers: [{name: a, image: a.jpg, sise: 1}]"), "own.yaml:2:"));
    CHECK(contains(problemsOfLooks(set, set), "a set with `looks` of its own cannot be a look"));
}

}  // namespace pvj::test

#include "base/text.hpp"
#include "formats/set/media_files.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

std::string problemsOf(const std::string& text) {
    const Folder folder;
    folder.write("a.jpg");
    Diagnostics diagnostics;
    loadSet(folder.write("set.yaml", text), diagnostics);
    return allProblems(diagnostics);
}

std::string namesOf(const std::vector<std::string>& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const std::string& file : files) names.push_back(Path(file).filename());
    return join(names, " ");
}

std::string namesOf(const PlaylistDescription& playlist) {
    std::vector<std::string> files;
    for (const SourceSpec& source : *playlist.sources) files.push_back(source.name);
    return namesOf(files);
}

}  // namespace

TEST_CASE("a wrong set gets every problem at once, with its place and a suggestion") {
    const std::string problems = problemsOf(R"(version: 1
master: {background: #ff0000}
layers:
  - name: a
    image: a.jpg
    wobbel: 1
    uNoiseScale: 2
    size: 0,5
    size: 1
    fog_color: #00ff00
    radius:

    opacity: 2
  - {name: A, image: a.jpg, pad: 0,5, blend: ad}
  - {name: "b\nc", playlist: nope}
bindings: [{cc: 128, to: /layer/a/wobble}, {cc: 1, to: /layer/a/wobel}, {to: /shift}, {key: spce, to: /shift}]
)");
    for (const char* expected :
         {":2:22: without quotes, #ff0000 is a comment", ":6:5: a layer has no key 'wobbel'; did you mean 'wobble'?",
          "did you mean 'noise_scale'?", ":8:11: size: '0,5' has a decimal comma; write 0.5",
          ":9:5: duplicate key 'size': it is also on line 8", ":10:16: without quotes", ":11:5: the value is missing",
          ":13:14: opacity: 2 is outside 0 to 1", ":14:34: pad: '0,5' has a decimal comma", "did you mean 'add'?",
          "already called 'A'", "one line of plain text", "'nope' is not defined", "128 is outside 0 to 127",
          "no parameter 'wobel'", "exactly one source", "did you mean 'space'?"}) {
        CHECK_MESSAGE(contains(problems, expected), expected, "\n", problems);
    }
}

TEST_CASE("files that cannot be read as meant say why") {
    std::string bomb = "version: 1\na0: &a0 [x,x,x,x,x,x,x,x,x,x]\n";
    for (int level = 1; level < 12; ++level) {
        bomb += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [" +
                join(std::vector(10, "*a" + std::to_string(level - 1)), ",") + "]\n";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"version: 2\nlayers: []", ":1:10: version 2 needs a newer portalvj"},
        {"", "the file is empty"},
        {"```yaml\nversion: 1\n```", ":1:1: this is Markdown's code fence"},
        {"version: 1\nlayers:\n  - name: \"a\n    image: a.jpg\n", ":3:11: this quote is not closed"},
        {"version: 1\nlayers:\n\t- name: a", ":3:1: this line is indented with a tab"},
        {"version: 1\n# caf\xe9\nlayers: []", ":2:6: this is not UTF-8"},
        {"version: 1\nlayers: []\n---\nlayers: []", "a second document"},
        {"version: 1\nlayers: &a [*a]", "inside what it names"},
        {"version: 1\nlayers: " + std::string(600, '[') + std::string(600, ']'), "deeper than the limit"},
        {bomb, "more than the limit"},
        {"version: 1\nlayers: []\nplaylists: {p: {items: [a.jpg], hold: 8}}", "it needs a unit"},
        {"version: 1\nlayers: [{name: a, image: a.jpg, x: .nan}]", "not a number"},
        {"version: 1\nlayers: []\nmappings: [keybord]", "did you mean 'keyboard'?"},
        {"version: 1\nlayers: [{name: a, image: gone.jpg}]", ":2:27: warning: no picture found at 'gone.jpg'"},
        {"version: 1\nlayers: []\nbindings: [{cc: 1, to: /layer/gone/x}]", "warning: the set has no layer 'gone'"}};
    for (const auto& entry : cases)
        CHECK_MESSAGE(contains(problemsOf(entry.first), entry.second), entry.second, "\n", problemsOf(entry.first));
}

TEST_CASE("a set as people save and type it reads as the clean one") {
    const Folder folder;
    folder.write("My Photos/\u00e9t\u00e9.jpg");
    const auto load = [&folder](const std::string& text) {
        Diagnostics diagnostics;
        SetWithValues show = loadSet(folder.write("set.yaml", text), diagnostics).show;
        CHECK(allProblems(diagnostics).empty());
        return show;
    };
    const SetWithValues clean = load(
        "version: 1\nlayers:\n  - {name: a, image: My Photos/\u00e9t\u00e9.jpg, shape: circle, invert: true, x: 10}\n");
    CHECK(load("\ufeffVersion: 1\r\nLAYERS:  \r\n  - {name: a, Image: my photos\\e\u0301te\u0301.JPG, shape: Circle, "
               "invert: Yes, x: 010}") == clean);
    CHECK(load("version: 1\rlayers: [{<<: {shape: circle, x: 3}, name: a, image: 'My Photos/\u00e9t\u00e9.jpg', "
               "invert: on, x: '10'}]\r") == clean);
    CHECK(load("version:\u00a01\nlayers:\n\u00a0\u00a0-\u00a0{name: a,\u00a0image: My\u00a0Photos/\u00e9t\u00e9.jpg, "
               "shape: circle, invert: true, x: 10}\u00a0# pasted") == clean);
    CHECK(sameName("Midi\u00a0Fighter", "midi fighter"));
}

TEST_CASE("valid YAML that looks like a mistake is read") {
    const Folder folder;
    folder.write("Summer - '69.jpg");
    folder.write("two lines.jpg");
    Diagnostics diagnostics;
    const SetFile set = loadSet(folder.write("set.yaml", R"(version: 1
layers: #add yours below
  - image: Summer - '69.jpg
  - image: "two
      lines.jpg"
)"),
                                diagnostics);
    CHECK(allProblems(diagnostics) == "");
    REQUIRE(set.show.own.layers.size() == 2);
    CHECK(set.show.own.layers[0].image->name == folder.path / "Summer - '69.jpg");
    CHECK(set.show.own.layers[1].image->name == folder.path / "two lines.jpg");
}

TEST_CASE("a set in UTF-16 of either byte order reads as the clean one") {
    const Folder folder;
    const std::string text = "version: 1\r\nlayers: [{name: a, image: a.jpg, size: 0.5}]\r\n";
    Diagnostics diagnostics;
    const SetFile clean = loadSet(folder.write("set.yaml", text), diagnostics);
    for (const bool lowByteFirst : {true, false}) {
        std::string wide = lowByteFirst ? "\xff\xfe" : "\xfe\xff";
        for (const char letter : text) wide += lowByteFirst ? std::string{letter, 0} : std::string{0, letter};
        CHECK(loadSet(folder.write("set.yaml", wide), diagnostics) == clean);
    }
    CHECK_FALSE(diagnostics.hasErrors());
}

TEST_CASE("a name that other YAML readers take for a merge is quoted") {
    yaml::Node root = yaml::Node::map();
    root.add("name", "<<");
    CHECK(contains(yaml::write(root), "\"<<\""));
}

TEST_CASE("brackets in a folder's name are no glob, however the name is spelt") {
    const Folder folder;
    for (const char* name : {"Loops [HD]/a.mp4", "Cafe\u0301 [2]/b.jpg", "Loops H/c.mp4"}) folder.write(name);
    for (const char* item : {"loops [hd]", "Loops [HD]\\", "LOOPS [HD]\\A.mp4", "loops [hd]/*.mp4"})
        CHECK(namesOf(findMedia(folder.path / item).files) == "a.mp4");
    CHECK(namesOf(findMedia(folder.path / "Caf\u00e9 [2]").files) == "b.jpg");
    CHECK(namesOf(findMedia(folder.path / "Loops [GH]/*").files) == "c.mp4");
}

TEST_CASE("subfolders are listed on request, after their folder's own files, and a link back is followed once") {
    const Folder folder;
    for (const char* name : {"p/z.jpg", "p/10/c.jpg", "p/2/b.jpg", "p/2/deep/a.jpg", "p/.git/x.jpg"})
        folder.write(name);
    std::filesystem::create_directory_symlink(folder.path / "p", folder.path / "p/2/back");
    CHECK(namesOf(findMedia(folder.path / "p").files) == "z.jpg");
    CHECK(namesOf(findMedia(folder.path / "p", Subfolders::Yes).files) == "z.jpg b.jpg a.jpg c.jpg");
}

TEST_CASE("a folder of raw files is not named file by file") {
    const Folder folder;
    for (int number = 0; number < 30; ++number) folder.write(std::to_string(number) + ".nef");
    const FoundMedia found = findMedia(folder.path);
    REQUIRE(found.leftOut.size() == 21);
    CHECK(contains(found.leftOut.back(), "10 more"));
}

TEST_CASE("folders and globs give pictures in natural order, and nothing else") {
    const Folder folder;
    for (const char* name : {"p/img10.JPG", "p/img2.jpg", "p/Img1.png", "p/._img2.jpg", "p/Thumbs.db", "p/notes.txt",
                             "p/deep/x.jpg", "a [1]/b[2].png"})
        folder.write(name);
    CHECK(namesOf(findMedia(folder.path / "p").files) == "Img1.png img2.jpg img10.JPG");
    CHECK(namesOf(findMedia(folder.path / "p/*").files) == "Img1.png img2.jpg img10.JPG");
    CHECK(namesOf(findMedia(folder.path / "*/*.jpg").files) == "img2.jpg img10.JPG");
    CHECK(namesOf(findMedia(folder.path / "a [1]/*.png").files) == "b[2].png");

    Diagnostics diagnostics;
    const SetFile set = loadSet(
        folder.write("set.yaml",
                     "version: 1\nlayers: []\nplaylists: {l: [p/deep, p], s: {items: [p/deep, p], order: sorted}}"),
        diagnostics);
    CHECK(namesOf(set.show.playlists[0]) == "x.jpg Img1.png img2.jpg img10.JPG");
    CHECK(namesOf(set.show.playlists[1]) == "Img1.png img2.jpg img10.JPG x.jpg");
    CHECK(loadSet(folder.path / "p", diagnostics).show.playlists.at(0).sources->size() == 3);
    CHECK(allProblems(diagnostics).empty());
}

TEST_CASE("every shipped set loads without a word") {
    for (const std::string& name : yamlNamesIn(dataFolder() / "sets")) {
        Diagnostics diagnostics;
        CHECK_FALSE(allParts(loadSet(dataFolder() / "sets" / (name + ".yaml"), diagnostics).show).layers.empty());
        CHECK_MESSAGE(allProblems(diagnostics).empty(), allProblems(diagnostics));
    }
}

TEST_CASE("any text written as YAML reads back as that text") {
    const std::string alphabet = "ab \"'#:,[]{}&*!|>%@`-?\\\n\t~=<";
    for (std::uint64_t trial = 0; trial < 1500; ++trial) {
        std::string text;
        for (std::uint64_t at = 0; at <= trial % 5; ++at) text += alphabet[randomAt(trial, at) % alphabet.size()];
        if (trial % 7 == 0) text.insert(trial % text.size(), kNoBreakSpace);
        yaml::Node root = yaml::Node::map(trial % 2 == 0);
        root.add("key", text);
        Diagnostics diagnostics;
        const std::optional<yaml::Node> read = yaml::parse(yaml::write(root), "", diagnostics);
        INFO(yaml::write(root));
        REQUIRE(read);
        REQUIRE(read->items.at(0).text == text);
    }
}

}  // namespace pvj::test

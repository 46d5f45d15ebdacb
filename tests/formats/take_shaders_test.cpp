#include "formats/state/take_shaders.hpp"

#include "formats/state/take_reader.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

std::string emptyTakeStart() {
    return std::string(kTakeHeader) + TakeStateWriter().lines(Show(SetWithValues{}).capture());
}

}  // namespace

TEST_CASE("a take gives back every byte of a shader: its first version at once, and later ones at their frames") {
    const ShaderSource red{.file = "/a b\t.fs", .text = std::string("red\r\n\t\"\xe9\0", 9)};
    const ShaderSource blue{.file = red.file, .text = "blue", .vertexFile = "/a.vs", .vertexText = "corners"};
    const std::string frame = takeLine(FrameInput{.seconds = kFrame});
    const Folder folder;
    std::vector<ShaderSource> given;
    TakeReader reader(folder.write("a.take", emptyTakeStart() + frame + takeLine(red) + frame + takeLine(blue) + frame),
                      {.onShader = [&given](const ShaderVersion& version) { given.push_back(*version); }});
    Show show(SetWithValues{});
    CHECK(given == std::vector{red});
    REQUIRE(reader.next(show));
    REQUIRE(reader.next(show));
    CHECK(given == std::vector{red});
    REQUIRE(reader.next(show));
    CHECK(given == std::vector{red, blue});
}

TEST_CASE("a shader that is damaged or too large ends the take there, with a warning") {
    const std::string frame = takeLine(FrameInput{.seconds = kFrame});
    const std::string whole = takeLine(ShaderSource{.file = "/a.fs", .text = "red"});
    const std::string tooLarge = takeLine(ShaderSource{.file = "/a.fs", .text = std::string((1U << 20U) + 1, ' ')});
    for (const std::string& line : {std::string("g \n"), whole.substr(0, whole.size() - 5) + "\n", tooLarge}) {
        const Folder folder;
        std::string take = emptyTakeStart();
        take.append(frame).append(line).append(frame);
        std::string warning;
        TakeReader reader(folder.write("a.take", take), {.warn = [&](const std::string& text) { warning = text; }});
        Show show(SetWithValues{});
        CHECK(reader.next(show));
        CHECK_FALSE(reader.next(show));
        CHECK(warning.ends_with("the take ends here"));
    }
}

}  // namespace pvj::test

#include <fmt/core.h>

#include "base/text.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// The layer parameters of version 1 that reach the picture. Later ones are off by default, and are left out.
std::string valuesText(const LayerValues& values) {
    std::string text;
    for (const LayerKey key :
         std::initializer_list<LayerKey>{"size", "radius", "wobble", "noise_scale", "inner_fade", "outer_fade", "shape",
                                         "invert", "fog_color", "fog_density", "outer_edge", "pad", "rotation",
                                         "aspect", "opacity", "blend", "hue", "saturation", "brightness"}) {
        text += fmt::format(" {:.4f}", values[key] + 0.0);
    }
    return text;
}

std::string planText(const FramePlan& plan) {
    std::string text = fmt::format("background {} level {:.4f} trails {:.4f}\n", toHex(plan.background), plan.level,
                                   plan.trailSeconds);
    for (const Portal& portal : plan.portals) {
        text += fmt::format("{:.4f} {:.4f} {:.4f} {:.4f} {:.4f}{}", portal.time, portal.distance, portal.centerX,
                            portal.centerY, portal.halfHeight, valuesText(portal.values));
        for (const PictureShare& share : portal.pictures) {
            text += fmt::format(" {} {:.4f}", Path(share.source.name).filename().string(), share.weight);
        }
        text += "\n";
    }
    return text;
}

/// Plays a copy of a released set for 40 seconds, with a scene change half way, and lists three of its plans.
std::string plansOf(const Path& copy) {
    Diagnostics diagnostics;
    // The copy is read as if it stood among the shipped sets, where its pictures are.
    Reader reader(dataFolder() / "sets" / copy.filename(), diagnostics);
    Show show(readSet(reader, reader.parse(readFile(copy, yaml::Limits{}.maxBytes)).value()).show);
    REQUIRE_MESSAGE(allProblems(diagnostics).empty(), allProblems(diagnostics));
    FakeLoader loader;
    std::string text;
    for (int frame = 0; frame <= 2400; ++frame) {
        if (frame == 1100) show.apply({.target = show.resolve("/scene/previous").value()});
        const FramePlan& plan = show.advance({.seconds = frame == 0 ? 0 : kFrame}, loader);
        if (frame % 1200 == 0) text += planText(plan);
    }
    return text;
}

}  // namespace

TEST_CASE("the sets that version 1 shipped give the plans that they gave then") {
    const Path folder = Path(PORTALVJ_FIXTURES) / "version-1/shipped";
    const std::vector<std::string> names = yamlNamesIn(folder);
    CHECK(names.size() == 6);
    for (const std::string& name : names) {
        INFO(name);
        const std::vector<std::string> recorded =
            split(readFile(folder / (name + ".plans"), yaml::Limits{}.maxBytes), '\n');
        const std::vector<std::string> planned = split(plansOf(folder / (name + ".yaml")), '\n');
        REQUIRE(planned.size() == recorded.size());
        for (std::size_t line = 0; line < planned.size(); ++line) REQUIRE(planned[line] == recorded[line]);
    }
}

}  // namespace pvj::test

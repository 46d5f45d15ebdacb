#include <fmt/core.h>

#include "formats/loading.hpp"
#include "formats/set/looks.hpp"
#include "media/source_registry.hpp"
#include "offline/flash_survey.hpp"
#include "picture/brightness.hpp"
#include "support/pixels.hpp"

namespace pvj::test {
namespace {

constexpr Size kSurveySize{128, 72};

/// Returns the last frame.
Image checkLimiterLeavesAlone(const SetWithValues& show, double seconds) {
    Log log(Log::Output::None);
    const SourceRegistry sources;
    OfflineRenderer plain(show, kSurveySize, sources, log);
    OfflineRenderer limited(show, kSurveySize, sources, log);
    for (const auto& entry : surveyFlashes(plain, limited, seconds))
        CHECK_MESSAGE(entry.second.dimmed == 0, entry.first);
    CHECK(log.warnings().empty());
    return plain.pixels();
}

Image greyImage(std::uint8_t level) {
    return {.size = {8, 8}, .pixels = std::vector<std::uint8_t>(std::size_t{8} * 8 * 4, level)};
}

}  // namespace

TEST_CASE("the demo passes through the flash limiter unchanged") {
    Log log(Log::Output::None);
    checkLimiterLeavesAlone(loadSetOrFail(findSet("demo"), log).show, 60);
}

TEST_CASE("each shipped look passes through the flash limiter unchanged, at the autopilot's highest energy") {
    const Folder folder;
    const std::string pictures = (dataFolder() / "sets/pictures").string();
    for (const std::string& look : shippedLookNames()) {
        INFO(look);
        const std::string text = fmt::format(
            "version: 1\ntempo: {{bpm: 140}}\nmacros: {{1: {{value: 0.75}}}}\n"
            "playlists: {{p: {{items: ['{}'], subfolders: true}}}}\nlooks: {{{}: p}}",
            pictures, look);
        const Path set = folder.write("set.yaml", text);
        Log log(Log::Output::None);
        CHECK(brightnessOf(checkLimiterLeavesAlone(loadSetOrFail(set, log).show, 4)) > 0.08);
    }
}

TEST_CASE("the survey of flashes finds a strobe") {
    Log log(Log::Output::None);
    const SourceRegistry sources;
    const SetWithValues strobe = setFrom(
                                     "master: {background: '#ffffff', level: 0.5}\nlayers: [{name: a, text: A}]\n"
                                     "modulators: {m: {to: /master/level, shape: square, depth: 0.5, rate: 6}}")
                                     .show;
    OfflineRenderer plain(strobe, kSurveySize, sources, log);
    OfflineRenderer limited(strobe, kSurveySize, sources, log);
    CHECK(surveyFlashes(plain, limited, 1).at("").dimmed > 3);
}

TEST_CASE("levelling brings dark and bright pictures nearer, within limits") {
    const double dark = brightnessOf(greyImage(51));
    const double bright = brightnessOf(greyImage(153));
    CHECK(dark == Approx(0.2).epsilon(0.01));
    CHECK(dark * levellingGain(dark, 1) == Approx(bright * levellingGain(bright, 1)).epsilon(0.2));
    CHECK(levellingGain(dark, 0) == 1);
    CHECK(levellingGain(std::nullopt, 1) == 1);
    CHECK(levellingGain(0, 1) < 3);
}

}  // namespace pvj::test

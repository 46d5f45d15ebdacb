#include <fmt/core.h>

#include <SFML/Graphics/Image.hpp>
#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/command_line.hpp"
#include "formats/loading.hpp"
#include "formats/out_file.hpp"
#include "gl/draw_profile.hpp"
#include "isf/shader_catalog.hpp"
#include "offline/contact_sheet.hpp"
#include "offline/effect_cost.hpp"
#include "offline/flash_survey.hpp"
#include "offline/knob_sweep.hpp"
#include "offline/look_survey.hpp"
#include "offline/offline_renderer.hpp"
#include "render/portal/reference_renderer.hpp"
#include "show/handover.hpp"

namespace pvj {
namespace {

constexpr double kFrameSeconds = 1.0 / 60;
constexpr int kWarmUpFrames = 3;
constexpr int kMostFramesLoadedAhead = 10'000;

struct BenchOptions {
    std::string set, out, venue, knobs, mixWith, transition = std::string(kDissolve);
    std::vector<std::string> shaders, overrides;
    Size size{1920, 1080};
    int frames = 120;
    double flashSeconds = 0;
    int variations = 0;
    double lookSeconds = 16, sceneSeconds = 0, startSeconds = 0;
    bool sweep = false, baseline = false, profiles = false;
};

/// SFML's own decoder keeps the benchmark small enough to carry to a bare machine.
class SfmlProvider : public SourceProvider {
public:
    Picture decode(const SourceSpec& source, std::size_t /*maxPixels*/) const override {
        sf::Image image;
        if (!image.loadFromFile(source.name)) throw Failure("the benchmark reads only JPEG and PNG");
        const Size size{static_cast<int>(image.getSize().x), static_cast<int>(image.getSize().y)};
        return preparePicture({size, {image.getPixelsPtr(), image.getPixelsPtr() + size.area() * 4}},
                              source.isForShader);
    }
};

/// Moves what a performer moves, around the set's own values, each layer in its own rhythm.
class Sweep {
public:
    explicit Sweep(const ParameterStore& store) {
        const auto add = [&](ParamId id, double amount, double hertz) {
            waves_.push_back({id, store.number(Target{id}), amount, hertz});
        };
        add(GlobalKey("/camera/x").index, 0.3, 0.7);
        add(GlobalKey("/camera/y").index, 0.2, 1.1);
        for (std::size_t layer = 0; layer < store.layerCount(); ++layer) {
            const auto value = [&](LayerKey key) {
                return store.number(Target{store.schema().layerParameter(layer, key)});
            };
            const double pace = (layer % 2 == 0 ? 1 : -1) * (1 + 0.07 * static_cast<double>(layer % 7));
            add(store.schema().layerParameter(layer, "size"), 0.2 * value("size"), 0.9 * pace);
            add(store.schema().layerParameter(layer, "wobble"), 0.5 * value("wobble"), 1.3 * pace);
            add(store.schema().layerParameter(layer, "noise_scale"), 0.5 * value("noise_scale"), 0.6 * pace);
            add(store.schema().layerParameter(layer, "depth"), 0.1 * (1 + value("depth")), 0.8 * pace);
        }
    }

    void apply(Show& show, double time) const {
        for (const Wave& wave : waves_)
            show.apply({{wave.id}, wave.centre + wave.amount * std::sin(kTurn * wave.hertz * time)});
    }

private:
    struct Wave {
        ParamId id;
        double centre, amount, hertz;
    };
    std::vector<Wave> waves_;
};

double roundedToThousandths(double number) {
    return std::round(number * 1000) / 1000;
}

/// One line for each continuous knob that the pattern names.
void sweepKnobs(OfflineRenderer& renderer, const std::string& pattern) {
    const Show& show = renderer.show();
    std::vector<Target> knobs = show.match(pattern);
    std::erase_if(knobs, [&show](Target knob) { return !canBeModulated(show.spec(knob)); });
    if (knobs.empty()) throw Failure(fmt::format("'{}' names no continuous knob of this set", pattern));
    for (const Target knob : knobs) {
        const KnobStep step = steepestStep(renderer, knob);
        const nlohmann::ordered_json report{{"knob", show.address(knob)},
                                            {"ratio", roundedToThousandths(step.ratio())},
                                            {"from", roundedToThousandths(step.from)},
                                            {"to", roundedToThousandths(step.to)},
                                            {"from_ms", roundedToThousandths(step.fromSeconds * 1000)},
                                            {"to_ms", roundedToThousandths(step.toSeconds * 1000)}};
        fmt::print("{}\n", report.dump());
    }
}

/// One line for each shader. Returns whether all could be drawn.
bool timeShaders(OfflineRenderer& renderer, const BenchOptions& options, const SourceProvider& provider, Log& log) {
    const auto timeOne = [&](const std::string& name) {
        const EffectCost cost =
            measureShader(renderer, std::filesystem::absolute(findShader(name)), options.frames, provider, log);
        // own_ms is the shader alone, from one texture into another. master_ms and layer_ms are what it adds to a
        // frame, with frames that have it and frames that lack it taking turns.
        nlohmann::ordered_json report{{"shader", printable(name)}, {"own_ms", roundedToThousandths(cost.own * 1000)}};
        if (cost.onMaster) report["master_ms"] = roundedToThousandths(*cost.onMaster * 1000);
        if (cost.onFirstLayer) report["layer_ms"] = roundedToThousandths(*cost.onFirstLayer * 1000);
        fmt::print("{}\n", report.dump());
    };
    const auto fails = [&](const std::string& name) { return !attempt(log, "", [&] { timeOne(name); }); };
    return std::ranges::count_if(options.shaders, fails) == 0;
}

/// Puts the other set into the cue, and the fader half way.
void startMix(Show& show, const BenchOptions& options, Log& log) {
    const auto send = [&show](GlobalKey key, const Value& value) {
        if (!show.showStore().coerce({key.index}, value))
            throw Failure(fmt::format("{} cannot be '{}'", key.name(), toText({}, value)));
        show.apply({.target = {key.index}, .value = value});
    };
    send("/cue/on", 1.0);
    openSet(show, Side::Cue, loadSetOrFail(options.mixWith, log).show);
    send("/mix/transition", options.transition);
    send("/mix/fader", 0.5);
}

/// One line for each ready-made look that was on.
void reportFlashes(OfflineRenderer& plain, OfflineRenderer& limited, double seconds) {
    limited.show() = plain.show();
    for (const auto& [look, tally] : surveyFlashes(plain, limited, seconds)) {
        const nlohmann::ordered_json report{{"look", printable(look)},
                                            {"frames", tally.frames},
                                            {"dimmed", tally.dimmed},
                                            {"lowest_share", roundedToThousandths(tally.lowestShare)}};
        fmt::print("{}\n", report.dump());
    }
    std::fflush(stdout);
}

void reportFlashesOfVariations(OfflineRenderer& plain, OfflineRenderer& limited, const BenchOptions& options) {
    // In this time the limiter forgets the look before.
    constexpr double kSettlingSeconds = 1;
    const Show start = plain.show();
    for (const Look& look : start.set()->looks) {
        for (int variation = 0; variation < options.variations; ++variation) {
            startInVariation(plain.show() = start, look.name, variation);
            limited.show() = plain.show();
            limited.draw(kSettlingSeconds);
            plain.draw(kSettlingSeconds);
            reportFlashes(plain, limited, options.flashSeconds);
        }
    }
}

double percentile99(std::vector<double> milliseconds) {
    std::ranges::sort(milliseconds);
    return milliseconds[(milliseconds.size() * 99 + 99) / 100 - 1];
}

void saveBenchPicture(const Image& picture, const std::string& file) {
    sf::Image image;
    image.create(picture.size.width, picture.size.height, picture.pixels.data());
    if (!image.saveToFile(file)) throw Failure("cannot write " + file);
}

/// One line for each variation or scene. With --out, their frames make a contact sheet.
void reportSurvey(OfflineRenderer& renderer, const BenchOptions& options) {
    std::vector<Image> frames;
    const SurveyListener report = [&](const SurveyedLook& surveyed) {
        nlohmann::ordered_json line{{"look", printable(surveyed.look)}, {"variation", surveyed.variation}};
        if (!surveyed.milliseconds.empty()) {
            line["median_ms"] = roundedToThousandths(medianOf(surveyed.milliseconds));
            line["p99_ms"] = roundedToThousandths(percentile99(surveyed.milliseconds));
        }
        fmt::print("{}\n", line.dump());
        if (!options.out.empty()) frames.push_back(renderer.pixels());
    };
    if (options.variations > 0)
        surveyVariations(renderer, options.variations, options.frames, options.lookSeconds, report);
    if (options.sceneSeconds > 0) surveyScenes(renderer, options.sceneSeconds, report);
    if (frames.empty()) return;
    const auto square = static_cast<int>(std::ceil(std::sqrt(frames.size())));
    saveBenchPicture(contactSheetOf(frames, options.variations > 0 ? options.variations : square), options.out);
}

/// Draws so many frames more, and gives one line for each kind of draw, with its share of a frame.
void reportProfile(int frames, const std::function<void()>& drawFrame) {
    const gl::DrawProfile profile;
    for (int frame = 0; frame < frames; ++frame) drawFrame();
    for (const auto& [name, cost] : profile.costs()) {
        const nlohmann::ordered_json report{{"ms", roundedToThousandths(cost.seconds * 1000 / frames)},
                                            {"megapixels", roundedToThousandths(cost.pixels / 1e6 / frames)},
                                            {"draws", roundedToThousandths(static_cast<double>(cost.draws) / frames)},
                                            {"of", printable(name)}};
        fmt::print("{}\n", report.dump());
    }
}

int bench(const BenchOptions& options, Log& log) {
    Diagnostics diagnostics;
    const SetFile set = loadSet(options.set, diagnostics);
    log.report(diagnostics);
    if (diagnostics.hasErrors()) return 1;

    const SfmlProvider source;
    OfflineRenderer renderer(set.show, options.size, source, log);
    sendSettings(readOverrides(options.overrides, renderer.show()), renderer.show(), renderer.show());
    if (!options.mixWith.empty()) startMix(renderer.show(), options, log);
    if (!options.venue.empty()) {
        const Venue venue = loadVenueOrFail(options.venue, log).adjusted;
        std::vector<std::size_t> all(venue.outputs.size());
        std::iota(all.begin(), all.end(), 0);
        renderer.feedsLights = true;
        renderer.useVenue(venue, all);
    }
    if (options.flashSeconds > 0) {
        OfflineRenderer limited(set.show, options.size, source, log);
        if (options.variations > 0) reportFlashesOfVariations(renderer, limited, options);
        if (options.variations == 0) {
            // A late part of a show can be looked at without drawing all that came before it.
            constexpr double kStepSeconds = 1.0 / 30;
            for (long step = 0; step < std::lround(options.startSeconds / kStepSeconds); ++step)
                renderer.advanceUnseen({.seconds = kStepSeconds});
            reportFlashes(renderer, limited, options.flashSeconds);
        }
        return 0;
    }
    const OutFile out(options.out);
    out.spareFilesOf(set.show);
    if (renderer.show().hasCue()) out.spareFilesOf(*renderer.show().set(Side::Cue));
    if (options.variations > 0 || options.sceneSeconds > 0) {
        reportSurvey(renderer, options);
        return 0;
    }

    // In a live show workers decode the pictures, so no frame waits for that.
    renderer.loadAhead(std::min(options.frames, kMostFramesLoadedAhead), kFrameSeconds);
    const ReferenceRenderer baseline;
    const ReferenceRenderer* drawer = options.baseline ? &baseline : nullptr;
    const Sweep sweep(renderer.show().deck().store());
    const Show atStart = renderer.show();
    std::vector<double> milliseconds, issuing;
    for (int frame = -kWarmUpFrames; frame < options.frames; ++frame) {
        const double start = steadySeconds();
        if (options.sweep) sweep.apply(renderer.show(), std::max(frame, 0) * kFrameSeconds);
        renderer.draw(frame > 0 ? kFrameSeconds : 0, drawer);
        if (frame >= 0) issuing.push_back((steadySeconds() - start) * 1000);
        glFinish();
        if (frame >= 0) milliseconds.push_back((steadySeconds() - start) * 1000);
    }

    if (!options.out.empty()) saveBenchPicture(renderer.pixels(), options.out);
    const nlohmann::ordered_json report{{"renderer", rendererName()},
                                        {"median_ms", roundedToThousandths(medianOf(milliseconds))},
                                        {"p99_ms", roundedToThousandths(percentile99(milliseconds))}};
    fmt::print("{}\n", report.dump());
    if (options.profiles) {
        const nlohmann::ordered_json processor{{"ms", roundedToThousandths(medianOf(issuing))},
                                               {"of", "planning and issuing, on the processor"}};
        fmt::print("{}\n", processor.dump());
        renderer.show() = atStart;
        reportProfile(options.frames, [&] { renderer.draw(kFrameSeconds, drawer); });
    }
    if (!options.knobs.empty()) sweepKnobs(renderer, options.knobs);
    return timeShaders(renderer, options, source, log) ? 0 : 1;
}

int run(int argc, char** argv) {
    BenchOptions options;
    CLI::App app("Times whole frames of a set, with no display.", "portalvj-bench");
    app.set_version_flag("--version", "portalvj-bench " PORTALVJ_VERSION);
    app.add_option("SET", options.set, "A set file whose pictures are JPEG or PNG")->type_name("")->required();
    addSize(app, "--size", "Default 1920x1080", [&options](Size size) { options.size = size; });
    app.add_option("--frames", options.frames, "Frames to time, 1/60 s apart (default 120)")
        ->type_name("N")
        ->check(CLI::Range(1, 10'000'000).description(""));
    app.add_flag("--sweep", options.sweep, "Move size, wobble, noise scale, depth and camera in every frame");
    app.add_option("--knobs", options.knobs, "Then find the costliest MIDI step of each knob, as in '/layer/*/*'")
        ->type_name("PATTERN");
    app.add_option("--shaders", options.shaders, "Then time each alone, and what an effect adds to a frame")
        ->type_name("FILE|NAME");
    app.add_option("--mix", options.mixWith, "Stand half way through a mix with this second set")->type_name("SET");
    app.add_option("--transition", options.transition, "Of that mix (default dissolve)")->type_name("NAME");
    app.add_option("--venue", options.venue, "Draw its outputs at --size, and sample its lights")->type_name("FILE");
    addOverrides(app, options.overrides);
    app.add_option("--flashes", options.flashSeconds, "Time nothing, but count the frames that the flash limiter dims")
        ->type_name("SECONDS")
        ->check(finiteBetween(0, 1e6));
    app.add_option("--start", options.startSeconds, "With --flashes, start so far into the show")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.0, 86400.0));
    app.add_option("--variations", options.variations,
                   "Time each look in so many variations; --out is then a contact sheet")
        ->type_name("N")
        ->check(CLI::Range(1, 1000).description(""));
    app.add_option("--seconds", options.lookSeconds, "Over which the frames of each variation are spread (default 16)")
        ->type_name("SECONDS")
        ->check(finiteBetween(0, 1e4));
    app.add_option("--scenes", options.sceneSeconds,
                   "Time nothing, but draw a frame of each scene of the autopilot into --out")
        ->type_name("SECONDS")
        ->check(finiteBetween(0, 1e6));
    app.add_flag("--profile", options.profiles, "Then draw the frames again, and time each kind of draw");
    app.add_flag("--baseline", options.baseline, "Draw with the plain per-pixel shader instead, for comparison");
    app.add_option("--out", options.out, "Save the last frame")->type_name("FILE");
    return runCommandLine(app, argc, argv, [&options](Log& log) { return bench(options, log); });
}

}  // namespace
}  // namespace pvj

int main(int argc, char** argv) {
    return pvj::run(argc, argv);
}

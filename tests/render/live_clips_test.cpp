#include <atomic>

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

using Need = PictureLoader::Need;

constexpr double kCountedSeconds = 10;

/// Its clips have ten frames a second, and a frame's red is its number. Its stills are as large as they may be.
struct CountedSources : SourceProvider {
    struct Stream : VideoStream {
        explicit Stream(const CountedSources& owner) : sources(owner) { ++sources.open; }
        ~Stream() override { --sources.open; }

        std::shared_ptr<const VideoFrame> frameAt(double time, const ClipSpan& span, bool /*wait*/) override {
            // A decoder that has found its place goes on, however late the others are.
            hasStarted = hasStarted || !sources.areDecodersLate;
            if (!hasStarted) return nullptr;
            const auto number = static_cast<std::uint8_t>((span.positionAt(time) + ClipSpan::kStampSlack) * 10);
            const auto pixel =
                std::make_shared<std::array<std::uint8_t, 4>>(std::array<std::uint8_t, 4>{number, 0, 0, 255});
            return std::make_shared<VideoFrame>(VideoFrame{
                .size = {1, 1}, .planes = {{.data = pixel->data(), .size = {1, 1}, .stride = 4}}, .storage = pixel});
        }
        std::string failure() const override { return ""; }

        const CountedSources& sources;
        bool hasStarted = false;
    };

    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override {
        ++started;
        while (isStalled && contains(source.name, "slow")) sleepSeconds(0.001);
        const bool isClip = source.name.ends_with(".mp4");
        const int side = isClip ? 1 : static_cast<int>(std::sqrt(static_cast<double>(maxPixels)));
        Image image{{side, side}, {}};
        image.pixels.assign(image.size.area() * 4, 255);
        if (isClip) image.pixels[0] = 0;
        Picture picture = preparePicture(image);
        picture.reduced = !isClip;
        if (isClip) picture.duration = kCountedSeconds;
        if (isClip) picture.load = {.pixelRate = 1, .pixels = 1, .frameBytes = 1000};
        return picture;
    }
    std::unique_ptr<VideoStream> play(const SourceSpec& /*source*/) const override {
        return std::make_unique<Stream>(*this);
    }

    mutable std::atomic<int> started = 0;  ///< Decodes.
    mutable std::atomic<int> open = 0;     ///< Streams.
    std::atomic<bool> isStalled = false;
    bool areDecodersLate = false;
};

SourceSpec countedSource(const std::string& name) {
    return SourceSpec::fromPath("/nowhere/" + name);
}

/// The loader of `play`, with plans that the test writes.
struct LiveClipsRig {
    LiveClipsRig() { textures.setClipBudget(clipBudget); }
    ~LiveClipsRig() { sources.isStalled = false; }

    static Portal portalOf(PictureShare share, double halfHeight = 1) {
        share.weight = 1;
        Portal portal;
        portal.halfHeight = halfHeight;
        portal.pictures = {std::move(share)};
        return portal;
    }
    /// One frame. Returns whether all that the plan shows was ready.
    bool frame() {
        bool areReady = true;
        for (const FramePlan* part : {&plan, plan.cue.empty() ? &plan : &plan.cue.front()}) {
            for (const Portal& portal : part->portals)
                areReady = textures.request(portal.pictures[0].source, Need::Now).isReady() && areReady;
        }
        textured.emplace(textures.prepare(plan, {64, 36}));
        REQUIRE(glGetError() == GL_NO_ERROR);
        return areReady;
    }
    void load() {
        repeatUntil([this] { return frame(); });
    }
    void keepAtHand(const std::vector<ClipAtHand>& clips) {
        textures.keepAtHand(clips);
        repeatUntil([&] {
            frame();
            const auto isThere = [this](const ClipAtHand& clip) {
                return clip.source.isLive() || cache.find(clip.source) != nullptr;
            };
            return std::ranges::all_of(clips, isThere) && textures.atHand().isSettled();
        });
    }
    /// Moves every clip on by so many tenths of a second, a frame for each.
    void play(int tenths) {
        for (int tenth = 0; tenth < tenths; ++tenth) {
            for (Portal& portal : plan.portals) portal.pictures[0].clipSeconds += 0.1;
            for (FramePlan& cue : plan.cue) cue.portals[0].pictures[0].clipSeconds += 0.1;
            frame();
        }
    }
    /// The number of a clip's frame, 255 for a still, and -1 for no picture.
    static int redOf(const PortalTextures& portal) {
        if (portal.count == 0) return -1;
        const gl::Texture& texture = portal.slots[0].picture->texture;
        std::vector<std::uint8_t> pixels(texture.size().area() * 4);
        texture.bind(0);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return pixels[0];
    }
    int shown(std::size_t portal = 0) const { return redOf(textured.value().textures.at(portal)); }
    std::size_t pixelsOf(const std::string& name) const {
        return cache.find(countedSource(name))->texture.size().area();
    }

    HeadlessContext context;
    Log log{Log::Output::None};
    CountedSources sources;
    ClipBudget clipBudget{.pixelRate = 100, .memoryBytes = 10'000'000, .atHandBytes = 100'000'000};
    PictureCache cache{sources, {.memoryBytes = 1'000'000, .maxPixels = 40'000, .atHandBytes = 600'000}, log};
    ProgramCache programs{log};
    PlanTextures textures{cache, sources, programs, log};
    FramePlan plan;
    std::optional<TexturedPlan> textured;
};

}  // namespace

TEST_CASE("forty clips play at once, and portals at one place in a clip share a decoder whatever their laps") {
    LiveClipsRig rig;
    for (int clip = 0; clip < 40; ++clip)
        rig.plan.portals.push_back(rig.portalOf({.source = countedSource(std::to_string(clip) + ".mp4")}));
    rig.plan.portals.push_back(rig.portalOf({.source = countedSource("0.mp4"), .clipLoops = 3}));
    rig.load();
    rig.play(20);
    for (std::size_t portal = 0; portal <= 40; ++portal) CHECK(rig.shown(portal) == 20);
    CHECK(rig.sources.open == 40);
    CHECK(rig.log.warnings().empty());
}

TEST_CASE("over the budget the largest clip on the wall keeps time, and the others slow down or borrow") {
    LiveClipsRig rig;
    rig.clipBudget.pixelRate = 2;
    rig.textures.setClipBudget(rig.clipBudget);
    rig.plan.portals = {rig.portalOf({.source = countedSource("small.mp4")}, 0.1),
                        rig.portalOf({.source = countedSource("large.mp4"), .clipSeconds = 3}, 0.1),
                        rig.portalOf({.source = countedSource("large.mp4")}, 0.5)};
    rig.plan.cue.emplace_back().portals = {rig.portalOf({.source = countedSource("cue.mp4")})};
    rig.load();
    rig.play(20);
    CHECK(rig.shown(0) == 10);
    CHECK(rig.shown(1) == 20);
    CHECK(rig.shown(2) == 20);
    CHECK(rig.redOf(rig.textured.value().cue[0].textures[0]) == 10);
    CHECK(wasWarned(rig.log, "more slowly"));
}

TEST_CASE("clips for which there is no decoder take turns, and none stands still") {
    LiveClipsRig rig;
    rig.clipBudget.decoders = 2;
    rig.textures.setClipBudget(rig.clipBudget);
    for (int clip = 0; clip < 10; ++clip)
        rig.plan.portals.push_back(rig.portalOf({.source = countedSource(std::to_string(clip) + ".mp4")}));
    rig.load();
    rig.play(20);
    for (std::size_t portal = 0; portal < 10; ++portal) CHECK(rig.shown(portal) >= 17);
    repeatUntil([&rig] { return rig.sources.open == 2; });
}

TEST_CASE("a clip at hand shows its start in the frame of its launch, and its decoder is there") {
    LiveClipsRig rig;
    const SourceSpec clip = countedSource("a.mp4");
    rig.keepAtHand({{.source = clip, .startShare = 0.3}, {.source = clip, .startShare = 0.8, .runsBackwards = true}});
    rig.sources.areDecodersLate = true;
    rig.plan.portals = {rig.portalOf({.source = clip, .clipSeconds = 3, .clipLoops = 1, .clipSpan = {0.3, 0.8}})};
    CHECK(rig.frame());
    CHECK(rig.shown() == 30);
    rig.play(5);
    CHECK(rig.shown() == 35);

    // The second launch comes before a new decoder has got there.
    rig.plan.portals[0].pictures[0].clipSeconds = 3;
    CHECK(rig.frame());
    CHECK(rig.shown() == 30);

    rig.plan.portals = {rig.portalOf(
        {.source = clip, .clipSeconds = 7.9975, .clipSpan = {0.3, 0.8}, .clipDirection = ClipDirection::Reverse})};
    CHECK(rig.frame());
    CHECK(rig.shown() == 79);
}

TEST_CASE("past its memory a clip at hand has no decoder, but still its start; a camera is never opened") {
    LiveClipsRig rig;
    rig.clipBudget.atHandBytes = 0;
    rig.textures.setClipBudget(rig.clipBudget);
    rig.keepAtHand(
        {{.source = SourceSpec::fromPath("/dev/video99")}, {.source = countedSource("a.mp4"), .startShare = 0.5}});
    repeatUntil([&rig] { return rig.sources.open == 0; });
    CHECK(rig.sources.started == 1);
    rig.sources.areDecodersLate = true;
    rig.plan.portals = {rig.portalOf({.source = countedSource("a.mp4"), .clipSeconds = 5, .clipSpan = {0.5, 1}})};
    CHECK(rig.frame());
    CHECK(rig.shown() == 50);
}

TEST_CASE("a trimmed clip never shows its first frame: it loads until its start is there, or the old picture stays") {
    for (const bool isInList : {true, false}) {
        LiveClipsRig rig;
        rig.plan.portals = {rig.portalOf({.source = countedSource("still.jpg")})};
        rig.load();
        rig.sources.areDecodersLate = true;
        const SourceSpec clip = countedSource("a.mp4");
        if (isInList) rig.textures.keepAtHand(std::vector<ClipAtHand>{{.source = clip, .startShare = 0.5}});
        repeatUntil([&] {
            rig.textures.request(clip, Need::Now);
            rig.frame();
            return rig.cache.find(clip) != nullptr;
        });
        rig.plan.portals = {rig.portalOf({.source = clip, .clipSeconds = 5, .clipSpan = {0.5, 1}})};
        for (int frame = 0; frame < 3; ++frame) {
            CHECK(rig.frame() == !isInList);
            CHECK(rig.shown() == 255);
        }
        rig.sources.areDecodersLate = false;
        rig.load();
        CHECK(rig.shown() == 50);
    }
}

TEST_CASE("stills at hand keep to their own memory, take no pixel from the wall, and sharpen after the launch") {
    LiveClipsRig rig;
    std::vector<ClipAtHand> stills;
    stills.reserve(16);
    for (int still = 0; still < 16; ++still) stills.push_back({.source = countedSource(std::to_string(still))});
    rig.keepAtHand(stills);
    CHECK(rig.cache.residentBytes() <= 600'000);
    for (int still = 0; still < 16; ++still) {
        const std::string name = std::to_string(still);
        CHECK(rig.pixelsOf(name) < 7000);
        rig.plan.portals = {rig.portalOf({.source = countedSource(name)})};
        CHECK(rig.frame());
        repeatUntil([&] { return rig.frame() && rig.pixelsOf(name) == 40'000; });
    }
    rig.plan.portals.clear();
    for (int frame = 0; frame < 16; ++frame) rig.frame();
    CHECK(rig.cache.residentBytes() <= 600'000);
    rig.plan.portals = {rig.portalOf({.source = countedSource("0")})};
    CHECK(rig.frame());
    CHECK(rig.shown() == 255);
}

TEST_CASE("a picture that is needed with no warning passes those that wait, and those at hand wait for all") {
    LiveClipsRig rig;
    rig.sources.isStalled = true;
    rig.textures.keepAtHand(std::vector<ClipAtHand>{{.source = countedSource("at-hand")}});
    const auto frameWithBacklog = [&rig] {
        for (int still = 0; still < 5; ++still)
            rig.textures.request(countedSource("slow" + std::to_string(still)), Need::Soon);
        return rig.frame();
    };
    frameWithBacklog();
    repeatUntil([&rig] { return rig.sources.started >= 2; });
    CHECK(rig.cache.isBusy());
    CHECK(rig.sources.started == 2);
    rig.plan.portals = {rig.portalOf({.source = countedSource("launched")})};
    repeatUntil(frameWithBacklog);
    CHECK(rig.shown() == 255);
}

}  // namespace pvj::test

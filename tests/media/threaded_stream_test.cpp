#include "media/clips/threaded_stream.hpp"

#include <atomic>
#include <random>

#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// What has been done to a `NumberedClip`. The stream's thread writes it.
struct ClipCounts {
    std::atomic<int> seeks = 0;
    std::atomic<int> decoded = 0;
    std::atomic<int> alive = 0;  ///< Frames whose pixels somebody holds.
    std::atomic<int> mostAlive = 0;
    std::atomic<int> stallsAt = -1;  ///< The number of a frame that does not come.
};

constexpr std::size_t kNumberedFrameBytes = 100;

/// Ten frames a second for four seconds. A frame's width is its number.
class NumberedClip : public Clip {
public:
    NumberedClip(ClipCounts& counts, int keyInterval) : counts_(counts), keyInterval_(keyInterval) {}

    const ClipFacts& facts() const override { return facts_; }
    std::shared_ptr<VideoFrame> next() override {
        while (next_ == counts_.stallsAt) sleepSeconds(0.001);
        if (next_ == 40) return nullptr;
        const int number = next_++;
        ++counts_.decoded;
        counts_.mostAlive = std::max<int>(counts_.mostAlive, ++counts_.alive);
        return std::make_shared<VideoFrame>(
            VideoFrame{.time = number / 10.0,
                       .size = {number, 1},
                       .planes = {{.format = PlaneFormat::Gray8, .size = {kNumberedFrameBytes, 1}}},
                       .storage = std::shared_ptr<ClipCounts>(&counts_, [](ClipCounts* counts) { --counts->alive; })});
    }
    void seek(double seconds) override {
        next_ = std::min(static_cast<int>(seconds * 10), 39) / keyInterval_ * keyInterval_;
        ++counts_.seeks;
    }

private:
    ClipCounts& counts_;
    int keyInterval_;
    ClipFacts facts_{.duration = 4, .framesASecond = 10, .isIntraOnly = keyInterval_ == 1};
    int next_ = 0;
};

struct NumberedStream {
    explicit NumberedStream(int keyInterval = 8, std::size_t backwardFrames = 1000)
        : stream(SourceSpec::fromPath("/a.mp4"), [this, keyInterval](const StreamAllowance& /*allowance*/) {
              return std::make_unique<NumberedClip>(counts, keyInterval);
          }) {
        stream.allow({.backwardBytes = backwardFrames * kNumberedFrameBytes});
    }

    int numberAt(double position, int lap, const ClipSpan& span) {
        return stream.frameAt(span.timeAt(position, lap), span, true)->size.width;
    }
    void playBackwards(int laps) {
        const ClipSpan span{.to = 4, .duration = 4, .laps = ClipSpan::Laps::Backwards};
        for (int lap = 0; lap < laps; ++lap) {
            for (int number = 39; number >= 0; --number) REQUIRE(numberAt(number / 10.0, lap, span) == number);
        }
    }

    ClipCounts counts;
    ThreadedStream stream;
};

}  // namespace

TEST_CASE("a stream gives the right frame whatever jumps and spans it is asked for") {
    NumberedStream clip;
    std::mt19937 random(3);
    int in = 0;
    int out = 40;
    int number = 0;
    int lap = 0;
    for (int step = 0; step < 20'000; ++step) {
        if (random() % 9 == 0)
            std::tie(in, out) = std::minmax<int>({static_cast<int>(random() % 40), static_cast<int>(random() % 40)});
        out = std::max(out, in + 1);
        number = random() % 13 == 0 ? static_cast<int>(random() % 40) : number + static_cast<int>(random() % 3);
        if (number >= out) ++lap;
        if (number >= out || number < in) number = in;
        if (random() % 50 == 0) lap = static_cast<int>(random() % 5);
        const ClipSpan span{.from = in / 10.0, .to = out / 10.0, .duration = 4};
        const std::shared_ptr<const VideoFrame> frame = clip.stream.frameAt(lap * 4 + number / 10.0 + 0.03, span, true);
        REQUIRE_MESSAGE(frame->size.width == number, "step ", step);
    }
}

TEST_CASE("a stream that loops a part seeks once a lap, ahead of time") {
    NumberedStream clip;
    const ClipSpan span{.from = 1.1, .to = 2.1, .duration = 4};
    for (int lap = 0; lap < 5; ++lap) {
        for (int number = 11; number < 21; ++number)
            CHECK(clip.stream.frameAt(lap * 4 + number / 10.0, span, true)->size.width == number);
    }
    CHECK(clip.counts.seeks == 6);
}

TEST_CASE("a position has the same frame whichever way the clip goes, through any jumps, spans and turns") {
    for (const auto& keysAndMemory : {std::pair(1, 1000), {8, 1000}, {8, 10}, {40, 4}}) {
        const int keyInterval = keysAndMemory.first;
        NumberedStream clip(keyInterval, keysAndMemory.second);
        std::mt19937 random(5);
        ClipSpan span{.duration = 4};
        int in = 0;
        int out = 40;
        int number = 0;
        int lap = 0;
        for (int step = 0; step < 2000; ++step) {
            if (random() % 19 == 0) span.laps = static_cast<ClipSpan::Laps>(random() % 3);
            if (random() % 23 == 0)
                std::tie(in, out) =
                    std::minmax<int>({static_cast<int>(random() % 40), static_cast<int>(random() % 40)});
            out = std::max(out, in + 1);
            number += static_cast<int>(random() % 3) * (span.goesBackwards(lap) ? -1 : 1);
            if (random() % 29 == 0) number = static_cast<int>(random() % 40);
            if (number < in || number >= out) number = span.goesBackwards(++lap) ? out - 1 : in;
            span.from = in / 10.0;
            span.to = out / 10.0;
            const double position = number / 10.0 + std::array{0.0, 0.03, 0.097}[random() % 3];
            REQUIRE_MESSAGE(clip.numberAt(position, lap, span) == number, "keys ", keyInterval, ", step ", step);
        }
    }
}

TEST_CASE("the frames on the way from a key frame are given only if that is allowed, and only within the span") {
    for (const auto& [isAllowed, from, isGiven] :
         {std::tuple(true, 0.0, true), {false, 0.0, false}, {true, 1.3, false}}) {
        NumberedStream clip;
        clip.counts.stallsAt = 12;
        clip.stream.allow({.showsFramesOnTheWay = isAllowed});
        const auto frame = [&clip, start = from] {
            return clip.stream.frameAt(1.5, {.from = start, .to = 4, .duration = 4}, false);
        };
        frame();
        repeatUntil([&clip] { return clip.counts.decoded == 4; });
        CHECK((frame() != nullptr) == isGiven);
        CHECK_FALSE(clip.stream.isAhead());
        clip.counts.stallsAt = -1;
    }
}

TEST_CASE("a short clip that goes backwards is decoded once, however often it plays") {
    NumberedStream clip;
    clip.playBackwards(5);
    CHECK(clip.counts.decoded < 50);
    CHECK(clip.stream.advice().empty());
}

TEST_CASE("a clip whose frames stand alone goes backwards with little work and memory") {
    NumberedStream clip(1);
    clip.playBackwards(5);
    CHECK(clip.counts.decoded < 5 * 50);
    CHECK(clip.counts.mostAlive <= 17);
    CHECK(clip.stream.advice().empty());
}

TEST_CASE("a long clip goes backwards within its memory, and with few key frames it gets advice") {
    NumberedStream manyKeys(8, 20);
    manyKeys.playBackwards(2);
    // One more is the frame that the decoder has just given.
    CHECK(manyKeys.counts.mostAlive <= 21);
    CHECK(manyKeys.stream.advice().empty());

    NumberedStream oneKey(40, 20);
    oneKey.playBackwards(2);
    CHECK(oneKey.counts.mostAlive <= 21);
    CHECK(contains(oneKey.stream.advice(), "-c:v hap"));
}

}  // namespace pvj::test

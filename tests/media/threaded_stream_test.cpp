#include "media/clips/threaded_stream.hpp"

#include <atomic>
#include <random>

#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// Ten frames a second for four seconds, with a key frame every eighth. A frame's width is its number.
class NumberedClip : public Clip {
public:
    explicit NumberedClip(std::atomic<int>& seeks) : seeks_(seeks) {}

    const ClipFacts& facts() const override { return facts_; }
    std::shared_ptr<VideoFrame> next() override {
        if (next_ == 40) return nullptr;
        const int number = next_++;
        return std::make_shared<VideoFrame>(VideoFrame{.time = number / 10.0, .size = {number, 1}});
    }
    void seek(double seconds) override {
        next_ = std::min(static_cast<int>(seconds * 10), 39) / 8 * 8;
        ++seeks_;
    }

private:
    ClipFacts facts_{.duration = 4};
    int next_ = 0;
    std::atomic<int>& seeks_;
};

}  // namespace

TEST_CASE("a stream gives the right frame whatever jumps and spans it is asked for") {
    std::atomic<int> seeks = 0;
    ThreadedStream stream([&seeks] { return std::make_unique<NumberedClip>(seeks); }, false);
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
        const std::shared_ptr<const VideoFrame> frame = stream.frameAt(lap * 4 + number / 10.0 + 0.03, span, true);
        REQUIRE_MESSAGE(frame->size.width == number, "step ", step);
    }
}

TEST_CASE("a stream that loops a part seeks once a lap, ahead of time") {
    std::atomic<int> seeks = 0;
    ThreadedStream stream([&seeks] { return std::make_unique<NumberedClip>(seeks); }, false);
    const ClipSpan span{.from = 1.1, .to = 2.1, .duration = 4};
    for (int lap = 0; lap < 5; ++lap) {
        for (int number = 11; number < 21; ++number)
            CHECK(stream.frameAt(lap * 4 + number / 10.0, span, true)->size.width == number);
    }
    CHECK(seeks == 6);
}

}  // namespace pvj::test

#include "media/hardware/switching_clip.hpp"

#include <random>

#include "media/clips/threaded_stream.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

constexpr int kCardClipFrames = 120;
constexpr double kCardClipRate = 30;

/// How the stand-in for a graphics card goes wrong. The numbers are those of frames.
struct CardFaults {
    int wrongFrom = kCardClipFrames;
    int failsAt = kCardClipFrames + 1;
    bool isFull = false;
    int plainUntil = 0;  ///< This is the clip's, and holds for software too.
};

/// Frames of 2x2 pixels, with a key frame every 25. The card gives them as P010, and software as planes of 10 bits.
class CardClip : public Clip {
public:
    explicit CardClip(int plainUntil, std::optional<CardFaults> card = {}) : plainUntil_(plainUntil), card_(card) {}

    const ClipFacts& facts() const override { return facts_; }
    HardwareUse hardwareUse() const override { return {.device = card_ ? "a card" : ""}; }
    void seek(double seconds) override {
        next_ = std::min(static_cast<int>(seconds * kCardClipRate + 0.01), kCardClipFrames - 1) / 25 * 25;
    }
    std::shared_ptr<VideoFrame> next() override {
        if (card_ && next_ == card_->failsAt) throw Failure("the card has gone");
        if (next_ == kCardClipFrames) return nullptr;
        const int number = next_++;
        const int shift = card_ ? 6 : 0;
        auto samples = std::make_shared<std::vector<std::uint16_t>>();
        for (const int sample :
             {number, 1, 2, number < plainUntil_ ? number : 900, 300, card_ && number >= card_->wrongFrom ? 701 : 700})
            samples->push_back(static_cast<std::uint16_t>(sample << shift));
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(samples->data());
        VideoFrame frame{.time = number / kCardClipRate,
                         .size = {2, 2},
                         .layout = VideoFrame::Layout::Yuv,
                         .planes = {{.data = bytes, .format = PlaneFormat::Gray16, .size = {2, 2}, .stride = 4},
                                    {.data = bytes + 8,
                                     .format = card_ ? PlaneFormat::Pair16 : PlaneFormat::Gray16,
                                     .size = {1, 1}}},
                         .color = {.bits = 10, .spareLowBits = shift},
                         .storage = samples};
        if (!card_) frame.planes.push_back({.data = bytes + 10, .format = PlaneFormat::Gray16, .size = {1, 1}});
        return std::make_shared<VideoFrame>(frame);
    }

private:
    int plainUntil_;
    std::optional<CardFaults> card_;
    ClipFacts facts_{
        .duration = kCardClipFrames / kCardClipRate, .framesASecond = kCardClipRate, .hardwareFormat = "its format"};
    int next_ = 0;
};

struct CardRig {
    explicit CardRig(CardFaults faults = {})
        : hardware(std::make_shared<HardwareDecoders>(
              [this, faults](const SourceSpec&) {
                  ++opened;
                  if (faults.isFull) throw Failure("all its decoders are in use");
                  return std::make_unique<CardClip>(faults.plainUntil, faults);
              },
              [faults](const SourceSpec&) { return std::make_unique<CardClip>(faults.plainUntil); })),
          plainUntil(faults.plainUntil) {}

    std::unique_ptr<Clip> open(std::launch helper = std::launch::deferred) {
        auto clip = std::make_unique<SwitchingClip>(
            std::make_unique<CardClip>(plainUntil),
            SwitchingClip::Parts{.source = {},
                                 .hardware = hardware,
                                 .openInSoftware = [this] { return std::make_unique<CardClip>(plainUntil); },
                                 .helper = helper,
                                 .clock = [this] { return now += secondsAFrame; }});
        clip->allowHardware(true);
        return clip;
    }

    std::atomic<int> opened = 0;
    std::shared_ptr<HardwareDecoders> hardware;
    int plainUntil;
    double now = 0, secondsAFrame = 0;
};

/// Every frame must come, once and right. Returns how many came from the card.
int playFrames(Clip& clip, int first, int end) {
    int fromCard = 0;
    for (int number = first; number < end; ++number) {
        const std::shared_ptr<VideoFrame> frame = clip.next();
        REQUIRE(frame);
        REQUIRE(frame->samplesOf(0).at(0, 0) == number);
        REQUIRE(frame->samplesOf(2).at(0, 0) == 700);
        fromCard += frame->hasChromaPairs() ? 1 : 0;
    }
    return fromCard;
}

}  // namespace

TEST_CASE("a clip moves to the card and back with no frame lost or repeated") {
    CardRig rig;
    const std::unique_ptr<Clip> clip = rig.open();
    CHECK(playFrames(*clip, 0, 10) == 0);
    CHECK(playFrames(*clip, 10, 60) > 35);
    CHECK(clip->hardwareUse().device == "a card");
    clip->allowHardware(false);
    CHECK(playFrames(*clip, 60, kCardClipFrames) < 15);
    CHECK(clip->hardwareUse().device.empty());
    CHECK(clip->hardwareUse().refusal.empty());
}

TEST_CASE("a card that is wrong by one step shows nothing, and gets no other clip of that format") {
    // The first is found among the first frames, and the second where the two decoders meet.
    for (const int wrongFrom : {3, 12}) {
        CardRig rig({.wrongFrom = wrongFrom});
        const std::unique_ptr<Clip> clip = rig.open();
        CHECK(playFrames(*clip, 0, kCardClipFrames) == 0);
        CHECK(clip->hardwareUse().refusal == "its frames of its format differ from the processor's");
        CHECK(playFrames(*rig.open(), 0, kCardClipFrames) == 0);
        CHECK(rig.opened == 1);
    }
}

TEST_CASE("plain frames prove nothing, so the card waits for the end of a long black") {
    CardRig right({.plainUntil = 60});
    const std::unique_ptr<Clip> clip = right.open();
    CHECK(playFrames(*clip, 0, 66) == 0);
    CHECK(playFrames(*clip, 66, 70) == 4);

    CardRig wrong({.wrongFrom = 62, .plainUntil = 60});
    CHECK(playFrames(*wrong.open(), 0, kCardClipFrames) == 0);
}

TEST_CASE("a card that cannot keep up gives the clip back") {
    CardRig rig;
    rig.secondsAFrame = 1.1 / kCardClipRate;
    const std::unique_ptr<Clip> clip = rig.open();
    CHECK(playFrames(*clip, 0, 100) > 50);
    CHECK(playFrames(*clip, 100, kCardClipFrames) == 0);
    CHECK(clip->hardwareUse().refusal == "its decoder is too slow for this clip");
}

TEST_CASE("a card that is full is asked once for each clip, and the clip says why it stays in software") {
    CardRig rig({.isFull = true});
    const std::unique_ptr<Clip> clip = rig.open();
    CHECK(playFrames(*clip, 0, kCardClipFrames) == 0);
    CHECK(rig.opened == 1);
    CHECK(ClipDecoding{.clips = 1, .hardware = clip->hardwareUse()}.text() ==
          "The processor decodes 1 clip. Not on the card: all its decoders are in use.");
}

TEST_CASE("wherever a card fails, software goes on with the frame that was due") {
    for (int failsAt = 0; failsAt < kCardClipFrames; ++failsAt) {
        CardRig rig({.failsAt = failsAt});
        const std::unique_ptr<Clip> clip = rig.open();
        playFrames(*clip, 0, kCardClipFrames);
        CHECK(clip->hardwareUse().refusal == "the card has gone");
    }
}

TEST_CASE("a clip that is too short to be overtaken moves to the card at its next lap") {
    CardRig rig;
    const std::unique_ptr<Clip> clip = rig.open();
    clip->seek(3.4);
    clip->allowHardware(false);
    playFrames(*clip, 100, 105);
    clip->allowHardware(true);
    CHECK(playFrames(*clip, 105, kCardClipFrames) == 0);
    clip->seek(0);
    CHECK(playFrames(*clip, 0, 10) == 9);
}

TEST_CASE("a stream gives the right frames through jumps, both directions and a card that comes and goes") {
    CardRig rig;
    ThreadedStream stream(SourceSpec::fromPath("/a.mp4"),
                          [&rig](const StreamAllowance&) { return rig.open(std::launch::async); });
    std::mt19937 random(5);
    ClipSpan span{.to = 4, .duration = 4};
    int step = 0;
    const auto nextComesFromCard = [&] {
        if (random() % 300 == 0) span.laps = random() % 2 == 0 ? ClipSpan::Laps::Forwards : ClipSpan::Laps::Backwards;
        step = random() % 70 == 0 ? static_cast<int>(random() % 1000) : step + 1;
        const int intoLap = step % kCardClipFrames;
        const int number = span.laps == ClipSpan::Laps::Forwards ? intoLap : kCardClipFrames - 1 - intoLap;
        const int lap = step / kCardClipFrames;
        const auto frame = stream.frameAt(span.timeAt(number / kCardClipRate, lap), span, true);
        REQUIRE(frame->samplesOf(0).at(0, 0) == number);
        return frame->hasChromaPairs();
    };
    // The helper thread has a low priority, so on a busy machine a switch may take any number of frames.
    const double deadline = steadySeconds() + 120;
    for (int round = 0; round < 20; ++round) {
        const bool wantsCard = round % 2 == 0;
        stream.allow({.mayUseHardware = wantsCard});
        while (nextComesFromCard() != wantsCard) REQUIRE(steadySeconds() < deadline);
        for (int count = 0; count < 300; ++count) nextComesFromCard();
    }
    CHECK(stream.hardwareUse().refusal.empty());
}

}  // namespace pvj::test

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

/// A black first frame, then white ones, from a decoder that the test can make late or break.
struct FakeClips : SourceProvider {
    struct Stream : VideoStream {
        explicit Stream(const FakeClips& owner) : clips(owner) {}
        std::shared_ptr<const VideoFrame> frameAt(double /*time*/, const ClipSpan& /*span*/, bool /*wait*/) override {
            auto frame = std::make_shared<VideoFrame>();
            frame->size = {1, 1};
            frame->planes = {{.data = white.data(), .size = {1, 1}, .stride = 4}};
            return clips.late ? nullptr : frame;
        }
        std::string failure() const override { return clips.trouble; }
        const FakeClips& clips;
        std::array<std::uint8_t, 4> white{255, 255, 255, 255};
    };

    Picture decode(const SourceSpec& source, std::size_t /*maxPixels*/) const override {
        const bool isClip = source.name.ends_with(".mp4");
        Picture picture = preparePicture({{1, 1}, {0, 0, static_cast<std::uint8_t>(isClip ? 0 : 255), 255}});
        picture.duration = isClip ? 10 : 0;
        return picture;
    }
    std::unique_ptr<VideoStream> play(const SourceSpec& /*source*/) const override {
        ++opened;
        return std::make_unique<Stream>(*this);
    }

    mutable int opened = 0;
    bool late = false;
    std::string trouble;
};

}  // namespace

TEST_CASE("copies and layers in step share a decoder; a late one holds its frame, and a dead one is skipped") {
    Log log(Log::Output::None);
    FakeClips clips;
    SetFile set = setFrom("playlists: {p: [x]}\nlayers: [{name: a, playlist: p, copies: 5}, {name: b, playlist: p}]");
    set.show.playlists[0].sources = playlistSources({"1.mp4", "2.jpg"}, {});
    OfflineRenderer offline(set.show, {64, 36}, clips, log);
    const auto centreAfter = [&offline](int frames) {
        for (int frame = 0; frame < frames; ++frame) offline.draw(kFrame);
        return pixelAt(offline.pixels(), 32, 18);
    };
    CHECK(centreAfter(20) == std::array{255, 255, 255});
    CHECK(clips.opened == 1);
    offline.show().apply({*offline.show().resolve("/layer/a/clip_restart")});
    centreAfter(20);
    CHECK(clips.opened == 2);
    clips.late = true;
    CHECK(centreAfter(20) == std::array{255, 255, 255});
    clips.trouble = "the camera has gone";
    CHECK(centreAfter(3) == std::array{0, 0, 255});
    CHECK(contains(log.warnings().at(0), "1.mp4: the camera has gone"));
}

TEST_CASE("a render plays every clip, even more than may have a decoder at once") {
    std::string text = "layers:\n";
    for (int clip = 1; clip <= 130; ++clip) text += "- {scale: 0.1, image: " + std::to_string(clip) + ".mp4}\n";
    Log log(Log::Output::None);
    const FakeClips clips;
    OfflineRenderer offline(setFrom(text).show, {64, 36}, clips, log);
    for (int frame = 0; frame < 3; ++frame) offline.draw(kFrame);
    // The last two are opened anew for each frame.
    CHECK(clips.opened == 128 + 2 * 3);
    CHECK(log.warnings().empty());
}

}  // namespace pvj::test

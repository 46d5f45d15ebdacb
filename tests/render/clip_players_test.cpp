#include "support/pixels.hpp"

namespace pvj::test {
namespace {

/// A black first frame, then white ones, from a decoder that the test can make late or break.
struct FakeClips : PictureSource {
    struct Stream : VideoStream {
        explicit Stream(const FakeClips& owner) : clips(owner) {}
        std::shared_ptr<const VideoFrame> frameAt(double /*seconds*/, bool /*wait*/) override {
            auto frame = std::make_shared<VideoFrame>();
            frame->planeCount = 1;
            frame->planes[0] = {white.data(), 4, {1, 1}};
            return clips.late ? nullptr : frame;
        }
        std::string failure() const override { return clips.trouble; }
        const FakeClips& clips;
        std::array<std::uint8_t, 4> white{255, 255, 255, 255};
    };

    Picture decode(const std::string& path, std::size_t /*maxPixels*/) const override {
        Picture picture = preparePicture({{1, 1}, {0, 0, static_cast<std::uint8_t>(path == "p/1" ? 0 : 255), 255}});
        picture.duration = path == "p/1" ? 10 : 0;
        return picture;
    }
    double probe(const std::string& /*path*/) const override { return 1; }
    std::unique_ptr<VideoStream> play(const std::string& /*path*/, double /*seconds*/) const override {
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
    OfflineRenderer stage(
        setFrom("playlists: {p: [x]}\nlayers: [{name: a, playlist: p, copies: 5}, {name: b, playlist: p}]").show,
        {64, 36}, clips, log);
    const auto centreAfter = [&stage](int frames) {
        for (int frame = 0; frame < frames; ++frame) stage.draw(kFrame);
        return pixelAt(stage.pixels(), 32, 18);
    };
    CHECK(centreAfter(20) == std::array{255, 255, 255});
    CHECK(clips.opened == 1);
    stage.show().apply({*stage.show().store().resolve("/layer/a/clip_restart")});
    centreAfter(20);
    CHECK(clips.opened == 2);
    clips.late = true;
    CHECK(centreAfter(20) == std::array{255, 255, 255});
    clips.trouble = "the camera has gone";
    CHECK(centreAfter(3) == std::array{0, 0, 255});
    CHECK(contains(log.warnings().at(0), "p/1: the camera has gone"));
}

}  // namespace pvj::test

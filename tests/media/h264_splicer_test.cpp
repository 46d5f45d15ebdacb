#include "media/hardware/h264_splicer.hpp"

#include <fmt/core.h>

#include <random>

#include "media/clips/decoded_clip.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

constexpr int kSplicedFrames = 50;

/// Two seconds, in which every frame differs, with a key frame every 12. `options` are x264's.
SourceSpec makeH264(const Folder& folder, const std::string& ending, const std::string& options) {
    const Path file = folder.path / ("clip." + ending);
    const std::string command = fmt::format(
        "ffmpeg -nostdin -v error -f lavfi -i testsrc2=s=96x64:r=25 -frames:v {} -c:v libx264 -pix_fmt yuv420p "
        "-x264-params keyint=12:scenecut=0:b-adapt=0:{} '{}'",
        kSplicedFrames, options, file.string());
    // NOLINTNEXTLINE(cert-env33-c,concurrency-mt-unsafe): the command is the test's own, and no other thread runs
    REQUIRE(std::system(command.c_str()) == 0);
    return {.name = file.string()};
}

std::vector<unsigned> lumaSamplesOf(const VideoFrame& frame) {
    const ComponentSamples luma = frame.samplesOf(0);
    std::vector<unsigned> samples;
    for (int row = 0; row < luma.size.height; ++row) {
        for (int column = 0; column < luma.size.width; ++column) samples.push_back(luma.at(column, row));
    }
    return samples;
}

/// Takes up to so many frames from both clips.
void requireSameFrames(Clip& plain, Clip& spliced, int count) {
    for (int index = 0; index < count; ++index) {
        const std::shared_ptr<VideoFrame> right = plain.next();
        const std::shared_ptr<VideoFrame> tried = spliced.next();
        REQUIRE((tried == nullptr) == (right == nullptr));
        if (!right) return;
        REQUIRE(tried->time == right->time);
        REQUIRE(lumaSamplesOf(*tried) == lumaSamplesOf(*right));
    }
}

/// A software decoder behind a splicer. FFmpeg asks it for a format whenever a graphics card's would be made anew.
class CountingDecoder {
public:
    explicit CountingDecoder(const SourceSpec& source)
        : demuxer_(source, AVMEDIA_TYPE_VIDEO),
          splicer_(*demuxer_.stream().codecpar),
          codec_(avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_H264))) {
        avcodec_parameters_to_context(codec_.get(), demuxer_.stream().codecpar);
        codec_->opaque = &starts;
        codec_->get_format = [](AVCodecContext* codec, const AVPixelFormat* offered) {
            ++*static_cast<int*>(codec->opaque);
            return avcodec_default_get_format(codec, offered);
        };
        REQUIRE(avcodec_open2(codec_.get(), nullptr, nullptr) == 0);
    }

    /// Returns how many frames came before the end.
    int playOneLap() {
        const av::Frame frame(av_frame_alloc());
        int frames = 0;
        while (splicer_.feed(*codec_, demuxer_) == 0) {
            while (avcodec_receive_frame(codec_.get(), frame.get()) == 0) ++frames;
        }
        demuxer_.rewind();
        splicer_.restart(*codec_);
        return frames;
    }

    int starts = 0;

private:
    av::Demuxer demuxer_;
    av::H264Splicer splicer_;
    av::Codec codec_;
};

}  // namespace

TEST_CASE("spliced H.264 gives the very frames and times of a decoder that is flushed, wherever it seeks") {
    for (const std::string ending : {"mp4", "mkv", "ts", "avi"}) {
        for (const std::string options : {"bframes=0", "bframes=3", "bframes=3:open-gop=1"}) {
            CAPTURE(ending);
            CAPTURE(options);
            const Folder folder;
            const SourceSpec source = makeH264(folder, ending, options);
            DecodedClip plain(av::Demuxer(source, AVMEDIA_TYPE_VIDEO), {});
            DecodedClip spliced(av::Demuxer(source, AVMEDIA_TYPE_VIDEO), {.splices = true});
            std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test is to be the same each time
            for (int seeks = 0; seeks < 40; ++seeks) {
                // Half of the runs stop within the frames that are held back, and many others reach the end.
                const auto count = static_cast<int>(random() % (seeks % 2 == 0 ? kSplicedFrames + 20 : 3));
                requireSameFrames(plain, spliced, count);
                const double seconds = seeks % 5 == 0 ? 0 : static_cast<double>(random() % 210) / 100;
                CAPTURE(seconds);
                plain.seek(seconds);
                spliced.seek(seconds);
            }
        }
    }
}

TEST_CASE("a spliced H.264 clip goes round with all of its frames, and its decoder is made only once") {
    for (const std::string ending : {"mp4", "ts"}) {
        const Folder folder;
        CountingDecoder decoder(makeH264(folder, ending, "bframes=3"));
        CHECK(decoder.playOneLap() == kSplicedFrames);
        const int startsOfFirstLap = decoder.starts;
        CHECK(startsOfFirstLap > 0);
        for (int lap = 0; lap < 3; ++lap) CHECK(decoder.playOneLap() == kSplicedFrames);
        CHECK(decoder.starts == startsOfFirstLap);
    }
}

}  // namespace pvj::test

#pragma once

#include <span>
#include <vector>

#include "media/clip_writer.hpp"
#include "media/ffmpeg.hpp"

namespace pvj::av {

/// Encoders by FFmpeg's names, and their options as "key=value:key=value".
struct Recipe {
    const char* video = nullptr;
    std::string videoOptions{};
    AVPixelFormat pixels = AV_PIX_FMT_YUV420P;
    int scaling = SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP;
    const char* sound = nullptr;
    std::string soundOptions = "b=256000";
    AVSampleFormat samples = AV_SAMPLE_FMT_FLTP;
};

/// Encodes pictures in BT.709, and sound, into a container that is open: a file's or a stream's. Throws Failure.
class Muxer {
public:
    /// Writes the header. Each failure's text starts with `problem`.
    Muxer(AVFormatContext& container, const Recipe& recipe, ClipFormat format, std::string problem);

    /// From RGBA with straight alpha, top row first. One thread may call this while another makes the other calls.
    Frame convert(const std::uint8_t* pixels);
    /// `number` counts frames from 0. It must rise, and may skip.
    void addFrame(AVFrame& converted, std::int64_t number);
    /// Left and right in turn, at 48 kHz.
    void addSound(std::span<const float> samples);
    /// Writes what the encoders still hold, and the trailer.
    void finish();

private:
    struct Track {
        Codec codec;
        AVStream* stream = nullptr;
    };

    void open(Track& track, const std::string& options);
    void openVideo(const Recipe& recipe, ClipFormat format);
    void openSound(const Recipe& recipe);
    void encodeSound(bool isEnd);
    void encode(Track& track, const AVFrame* frame);

    AVFormatContext& container_;
    std::string problem_;
    Track video_, sound_;
    Scaler scaler_;
    Resampler sampleConverter_;
    std::vector<float> waitingSound_;
    std::int64_t soundWritten_ = 0;
};

}  // namespace pvj::av

#include "media/soundtrack.hpp"

#include "base/diagnostics.hpp"
#include "base/system/signals.hpp"
#include "media/decoder.hpp"

extern "C" {
#include <libavutil/opt.h>
}

namespace pvj {

/// The decoded frames of a file's sound, from its start.
class SoundFrames {
public:
    explicit SoundFrames(const std::string& path) : demuxer_({.name = path}, AVMEDIA_TYPE_AUDIO) {}

    /// Null at the end.
    av::Frame next() {
        av::Frame frame = decoder_.next(demuxer_);
        if (frame && frame->sample_rate <= 0) throw Failure("it is damaged: its sound has no sample rate");
        if (frame && frame->sample_rate > kMostSamplesASecond)
            throw Failure("its sample rate is past the limit of " + std::to_string(kMostSamplesASecond) + " Hz");
        if (frame && frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
        return frame;
    }

private:
    /// No recording comes near this. The resampler's filter grows with the rate, which a damaged header can make huge.
    static constexpr int kMostSamplesASecond = 4'000'000;

    av::Demuxer demuxer_;
    av::Decoder decoder_{demuxer_, {}};
};

/// Turns frames of any rate and any channels into 48 kHz stereo. Both may change on the way, where songs were joined.
class StereoConverter {
public:
    /// Adds to `samples`. A null frame brings out the last few samples, which a resampler holds back.
    void convert(const AVFrame* frame, std::vector<float>& samples) {
        if (!resampler_ && frame == nullptr) return;
        if (!resampler_) startResampler();
        const av::Frame stereo(av_frame_alloc());
        av_channel_layout_default(&stereo->ch_layout, 2);
        stereo->format = AV_SAMPLE_FMT_FLT;
        stereo->sample_rate = kSoundtrackRate;
        const int result = swr_convert_frame(resampler_.get(), stereo.get(), frame);
        if (result == AVERROR_INPUT_CHANGED) {
            convert(nullptr, samples);
            return convert(frame, samples);
        }
        av::check(result, "its sound cannot be converted");
        const auto* made = reinterpret_cast<const float*>(stereo->data[0]);
        samples.insert(samples.end(), made, made + 2 * stereo->nb_samples);
        if (frame == nullptr) resampler_.reset();
    }

private:
    /// It takes its formats from its first frames.
    void startResampler() {
        resampler_.reset(swr_alloc());
        // Without this limit, floating-point channels are added up past full scale.
        av_opt_set_double(resampler_.get(), "rematrix_maxval", 1, 0);
    }

    av::Resampler resampler_;
};

namespace {

/// Puts the file's name before a Failure's text.
template <typename Work>
auto namingTheFile(const std::string& path, const Work& work) {
    try {
        return work();
    } catch (const Failure& failure) {
        throw Failure(path + ": " + failure.what());
    }
}

}  // namespace

struct Soundtrack::State {
    explicit State(const std::string& path) : frames(path) {}

    void decodeMore() {
        const av::Frame frame = frames.next();
        ended = !frame;
        converter.convert(frame.get(), waiting);
    }

    SoundFrames frames;
    StereoConverter converter;
    std::vector<float> waiting;
    bool ended = false;
};

Soundtrack::Soundtrack(const std::string& path) : path_(path) {
    namingTheFile(path, [this] {
        state_ = std::make_unique<State>(path_);
        state_->decodeMore();
        if (state_->ended) throw Failure("none of its sound can be decoded");
    });
}

Soundtrack::~Soundtrack() = default;

double Soundtrack::seconds() const {
    return namingTheFile(path_, [this] {
        SoundFrames frames(path_);
        double seconds = 0;
        while (const av::Frame frame = frames.next()) {
            if (stopRequested()) throw Failure("interrupted");
            seconds += static_cast<double>(frame->nb_samples) / frame->sample_rate;
        }
        return seconds;
    });
}

std::vector<float> Soundtrack::read(std::size_t frames) {
    std::vector<float>& waiting = state_->waiting;
    namingTheFile(path_, [&] {
        while (waiting.size() < 2 * frames && !state_->ended) state_->decodeMore();
    });
    waiting.resize(std::max(waiting.size(), 2 * frames));
    std::vector<float> samples(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(2 * frames));
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(2 * frames));
    return samples;
}

}  // namespace pvj

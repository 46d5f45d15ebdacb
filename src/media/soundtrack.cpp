#include "media/soundtrack.hpp"

#include "base/diagnostics.hpp"
#include "media/decoder.hpp"

namespace pvj {

struct Soundtrack::State {
    av::Demuxer demuxer;
    av::Decoder decoder{demuxer, 1};
    av::Resampler resampler{swr_alloc()};
    std::vector<float> waiting{};
    bool ended = false;

    void decodeMore() {
        const av::Frame frame = decoder.next(demuxer);
        ended = !frame;
        if (ended) return;
        if (frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
        const av::Frame stereo(av_frame_alloc());
        av_channel_layout_default(&stereo->ch_layout, 2);
        stereo->format = AV_SAMPLE_FMT_FLT;
        stereo->sample_rate = kSoundtrackRate;
        av::check(swr_convert_frame(resampler.get(), stereo.get(), frame.get()), "the soundtrack cannot be converted");
        const auto* samples = reinterpret_cast<const float*>(stereo->data[0]);
        waiting.insert(waiting.end(), samples, samples + 2 * stereo->nb_samples);
    }
};

Soundtrack::Soundtrack(const std::string& path) try
    : state_(std::make_unique<State>(State{av::Demuxer({.name = path}, AVMEDIA_TYPE_AUDIO)})) {
} catch (const Failure& failure) {
    throw Failure(path + ": " + failure.what());
}

Soundtrack::~Soundtrack() = default;

double Soundtrack::seconds() const {
    return std::max(static_cast<double>(state_->demuxer.container().duration) / AV_TIME_BASE, 0.0);
}

std::vector<float> Soundtrack::read(std::size_t frames) {
    std::vector<float>& waiting = state_->waiting;
    while (waiting.size() < 2 * frames && !state_->ended) state_->decodeMore();
    waiting.resize(std::max(waiting.size(), 2 * frames));
    std::vector<float> samples(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(2 * frames));
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(2 * frames));
    return samples;
}

}  // namespace pvj

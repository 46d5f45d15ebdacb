#include "media/stream/stream_sound.hpp"

#include <algorithm>
#include <cmath>
#include <span>

extern "C" {
#include <libavutil/opt.h>
}

namespace pvj {
namespace {
constexpr const char* kSoundProblem = "its sound cannot be converted";
}

// The resampler follows time stamps by itself. Up to 60 ms off, it stretches the sound by at most a thousandth, which
// nobody hears. Further off, it drops samples or fills in silence.
void StreamSound::startResampler(int rate) {
    AVChannelLayout stereo{};
    av_channel_layout_default(&stereo, 2);
    SwrContext* made = nullptr;
    av::check(
        swr_alloc_set_opts2(&made, &stereo, AV_SAMPLE_FMT_FLT, kRate, &stereo, AV_SAMPLE_FMT_FLT, rate, 0, nullptr),
        kSoundProblem);
    resampler_.reset(made);
    av::check(av_set_options_string(made, "flags=res:first_pts=0:min_comp=0.005:min_hard_comp=0.06:max_soft_comp=0.001",
                                    "=", ":"),
              kSoundProblem);
    av::check(swr_init(made), kSoundProblem);
    inputRate_ = rate;
    resamplerStart_ = timeReached();
}

void StreamSound::add(const SoundBlock& block) {
    if (block.endTime <= timeReached()) return;
    if (!resampler_ || block.rate != inputRate_) startResampler(block.rate);
    const double start = block.endTime - 1.0 * block.frames() / block.rate - resamplerStart_;
    swr_next_pts(resampler_.get(), std::llround(start * block.rate * kRate));

    const int room = av::check(swr_get_out_samples(resampler_.get(), block.frames()), kSoundProblem) + block.frames();
    const std::size_t before = ready_.size();
    ready_.resize(before + 2 * static_cast<std::size_t>(room));
    auto* output = reinterpret_cast<std::uint8_t*>(&ready_[before]);
    const auto* input = reinterpret_cast<const std::uint8_t*>(block.samples.data());
    const int made = av::check(swr_convert(resampler_.get(), &output, room, &input, block.frames()), kSoundProblem);
    ready_.resize(before + 2 * static_cast<std::size_t>(made));
    // The encoder would give up on what a faulty plug-in can send.
    for (float& sample : std::span(ready_).subspan(before))
        sample = std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F);
    framesMade_ += made;
}

void StreamSound::keepUpWith(double time) {
    constexpr double kLatestArrivalSeconds = 0.3;
    const std::int64_t missing = std::llround((time - kLatestArrivalSeconds - timeReached()) * kRate);
    if (missing <= 0) return;
    resampler_.reset();
    ready_.resize(ready_.size() + 2 * static_cast<std::size_t>(missing));
    framesMade_ += missing;
}

}  // namespace pvj

#include "render/outputs/toned_flashes.hpp"

namespace pvj {

void TonedFlashes::measure(const FinishedCanvas& canvas, const std::vector<Tone>& tones, double seconds) {
    std::vector<Tone> distinct;
    for (const Tone& tone : tones) {
        if (tone != Tone{} && std::ranges::count(distinct, tone) == 0) distinct.push_back(tone);
    }
    // A limiter keeps its place, and so its memory of the last flashes, while its tone is being dragged.
    while (watched_.size() > distinct.size()) watched_.pop_back();
    while (watched_.size() < distinct.size())
        watched_.push_back({.tone = {}, .limiter = std::make_unique<FlashLimiter>(programs_)});

    for (std::size_t index = 0; index < watched_.size(); ++index) {
        glBindVertexArray(noAttributes_.name());
        watched_[index].tone = distinct[index];
        watched_[index].limiter->measure(canvas.target().texture(),
                                         {.seconds = seconds, .tone = distinct[index], .level = canvas.level()});
    }
}

const gl::Texture* TonedFlashes::gainOf(Tone tone) const {
    const auto found = std::ranges::find(watched_, tone, &Watched::tone);
    return found != watched_.end() ? &found->limiter->gain() : nullptr;
}

}  // namespace pvj

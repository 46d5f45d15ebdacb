#include "media/hardware/switching_clip.hpp"

#include <utility>

#include "base/diagnostics.hpp"
#include "picture/clip_span.hpp"

namespace pvj {
namespace {

/// A clip that is only flashed up is not worth a second decoder.
constexpr int kFramesBeforeCard = 10;
constexpr const char* kTooSlow = "its decoder is too slow for this clip";
// These are in seconds of the clip.
constexpr double kStandbyLead = 0.25;
/// Further behind than this, a standby seeks and does not decode all that lies between. A seek may land as far back.
constexpr double kLongestStandbyRun = 12;
/// A card that has decoded so much without overtaking the clip could not play it either.
constexpr double kLongestChase = 60;

}  // namespace

SwitchingClip::SwitchingClip(std::unique_ptr<Clip> inSoftware, Parts parts)
    : parts_(std::move(parts)), facts_(inSoftware->facts()), current_(std::move(inSoftware)) {}

void SwitchingClip::allowHardware(bool isAllowed) {
    isAllowed_ = isAllowed;
    if (!isAllowed) framesAllowed_ = 0;
}

HardwareUse SwitchingClip::hardwareUse() const {
    return {.device = current_->hardwareUse().device,
            .refusal = refusal_.empty() ? parts_.hardware->refusalOf(facts_.hardwareFormat) : refusal_};
}

bool SwitchingClip::wantsCard() const {
    return isAllowed_ && (isOnCard() || framesAllowed_ >= kFramesBeforeCard) && hardwareUse().refusal.empty();
}

void SwitchingClip::attemptSwitch(const std::function<void()>& step) {
    try {
        step();
    } catch (const Failure& failure) {
        standby_ = {};
        // If software cannot open the file again, the clip would end as soon as the card failed. It ends now.
        if (isOnCard()) throw;
        refusal_ = failure.what();
    }
}

SwitchingClip::Standby SwitchingClip::overtake(Standby standby, bool toCard) const {
    if (!standby.clip)
        standby.clip = toCard ? parts_.hardware->open(parts_.source, facts_.hardwareFormat) : parts_.openInSoftware();
    for (int frames = 0; !cancelsHelper_; ++frames) {
        const double target = playingAt_ + kStandbyLead;
        if (target >= facts_.duration) return {.clip = std::move(standby.clip)};
        if (toCard && frames > kLongestChase * facts_.framesASecond) throw Failure(kTooSlow);
        if (!standby.frame || target - standby.frame->time > kLongestStandbyRun) {
            standby.clip->seek(target);
            standby.frame = standby.clip->next();
        }
        // It goes as far as the target in any case, or key frames far apart would make it seek for ever.
        while (standby.frame && standby.frame->time < target && !cancelsHelper_) {
            standby.frame = standby.clip->next();
            ++frames;
        }
        if (!standby.frame || standby.frame->time >= playingAt_ + kStandbyLead / 2) break;
    }
    return standby;
}

void SwitchingClip::sendStandbyAhead() {
    arriving_ = std::async(parts_.helper, &SwitchingClip::overtake, this, std::exchange(standby_, {}), !isOnCard());
}

void SwitchingClip::collectStandby() {
    if (!arriving_.valid() || arriving_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return;
    standby_ = arriving_.get();
}

void SwitchingClip::switchIfMet(const VideoFrame& frame) {
    collectStandby();
    if (arriving_.valid()) return;
    if (wantsCard() == isOnCard()) {
        standby_ = {};
        return;
    }
    if (std::exchange(hasSoughtAlone_, false) || !standby_.clip) {
        standby_.frame.reset();
        return sendStandbyAhead();
    }
    if (!standby_.frame) return;
    if (standby_.frame->time > frame.time + ClipSpan::kStampSlack) return;
    if (standby_.frame->time < frame.time - ClipSpan::kStampSlack) return sendStandbyAhead();

    if (!isOnCard() && !parts_.hardware->compare(facts_.hardwareFormat, *standby_.frame, frame)) {
        standby_.frame = standby_.clip->next();
        return;
    }
    slowFrames_ = 0;
    current_ = std::exchange(standby_, {}).clip;
}

void SwitchingClip::notePaceOfCard(double seconds) {
    constexpr int kMostSlowFrames = 60;
    slowFrames_ = std::max(slowFrames_ + (seconds * facts_.framesASecond > 1 ? 1 : -1), 0);
    if (slowFrames_ == kMostSlowFrames) refusal_ = kTooSlow;
}

void SwitchingClip::leaveFailedCard(const std::string& cause) {
    refusal_ = cause;
    cancelsHelper_ = true;
    arriving_ = {};
    cancelsHelper_ = false;
    standby_ = {};
    current_ = parts_.openInSoftware();
    current_->seek(lastTime_.value_or(soughtTime_));
}

std::shared_ptr<VideoFrame> SwitchingClip::next() {
    std::shared_ptr<VideoFrame> frame;
    try {
        const double start = parts_.clock();
        frame = current_->next();
        if (isOnCard()) notePaceOfCard(parts_.clock() - start);
    } catch (const Failure& failure) {
        if (!isOnCard()) throw;
        leaveFailedCard(failure.what());
        do {
            frame = current_->next();
        } while (frame && lastTime_ && frame->time <= *lastTime_ + ClipSpan::kStampSlack);
    }
    if (!frame) return nullptr;
    lastTime_ = frame->time;
    playingAt_ = frame->time;
    if (isAllowed_ && framesAllowed_ < kFramesBeforeCard) ++framesAllowed_;
    attemptSwitch([&] { switchIfMet(*frame); });
    return frame;
}

void SwitchingClip::seek(double seconds) {
    soughtTime_ = seconds;
    lastTime_.reset();
    try {
        current_->seek(seconds);
    } catch (const Failure& failure) {
        if (!isOnCard()) throw;
        leaveFailedCard(failure.what());
    }
    // Both decoders start from the same key frame, so the two meet at once.
    attemptSwitch([&] {
        collectStandby();
        hasSoughtAlone_ = arriving_.valid();
        if (!standby_.clip) return;
        standby_.clip->seek(seconds);
        standby_.frame = standby_.clip->next();
    });
}

}  // namespace pvj

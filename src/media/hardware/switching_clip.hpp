#pragma once

#include <atomic>
#include <future>

#include "base/time.hpp"
#include "media/hardware/hardware_decoders.hpp"

namespace pvj {

/// A clip that starts in software, and moves to the graphics card and back as it plays. One thread at a time calls it.
///
/// The decoder in use never waits for the other one. A helper thread opens the other, and decodes until it is a little
/// ahead. When the clip gets there, and both have given the same frame, the other takes over. So a card that is slow
/// to start, wrong or missing costs the picture nothing. Only a card that fails in mid-clip cannot be prepared for:
/// software then decodes from the last key frame, and goes on with the frame that was due.
class SwitchingClip : public Clip {
public:
    struct Parts {
        SourceSpec source;
        std::shared_ptr<HardwareDecoders> hardware;
        std::function<std::unique_ptr<Clip>()> openInSoftware;
        /// A test passes `deferred`, so that the other decoder is always in time.
        std::launch helper = std::launch::async;
        std::function<double()> clock = steadySeconds;
    };
    /// `inSoftware` is open already, and has a `hardwareFormat`.
    SwitchingClip(std::unique_ptr<Clip> inSoftware, Parts parts);
    ~SwitchingClip() override { cancelsHelper_ = true; }

    const ClipFacts& facts() const override { return facts_; }
    std::shared_ptr<VideoFrame> next() override;
    void seek(double seconds) override;
    void allowHardware(bool isAllowed) override;
    HardwareUse hardwareUse() const override;

private:
    struct Standby {
        std::unique_ptr<Clip> clip{};
        std::shared_ptr<VideoFrame> frame{};  ///< Where it waits. Null at the clip's end, where it waits for a seek.
    };

    bool isOnCard() const { return !current_->hardwareUse().device.empty(); }
    bool wantsCard() const;
    /// Runs a step of the switch. If the step fails, the switch is given up.
    void attemptSwitch(const std::function<void()>& step);
    void collectStandby();
    void sendStandbyAhead();
    /// On the helper thread.
    Standby overtake(Standby standby, bool toCard) const;
    void switchIfMet(const VideoFrame& frame);
    /// Gives the card up if it has taken longer than a frame lasts for most frames of late.
    void notePaceOfCard(double seconds);
    /// Software takes over, at the key frame before the place that the card had reached.
    void leaveFailedCard(const std::string& cause);

    const Parts parts_;
    const ClipFacts facts_;
    std::unique_ptr<Clip> current_;
    Standby standby_;
    double soughtTime_ = 0;
    std::optional<double> lastTime_;  ///< Of the frame given last, unless there has been a seek since.
    bool hasSoughtAlone_ = false;     ///< While the standby was on its way, which may have led it to the wrong place.
    bool isAllowed_ = false;
    int framesAllowed_ = 0;  ///< Given since the card was last allowed, up to a few.

    int slowFrames_ = 0;  ///< It rises with each that the card is late with, and falls with each other.
    std::string refusal_;
    std::atomic<double> playingAt_ = 0;  ///< The helper thread reads it.
    std::atomic<bool> cancelsHelper_ = false;
    std::future<Standby> arriving_;  ///< Last, since its thread uses the members above.
};

}  // namespace pvj

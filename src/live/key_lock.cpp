#include "live/key_lock.hpp"

namespace pvj {

void KeyLock::handle(const KeyEvent& key, const std::function<void()>& play) {
    using Verdict = TypingWatch::Verdict;
    const bool isPress = key.action != KeyEvent::Action::Release && !isModifierKey(key.name);
    if (isPress && session_.show().number("/keys/lock") != 0) return;
    const Verdict verdict = watch_.judge(key);
    if (verdict == Verdict::StartsRun) run_ = {.mark = session_.mark()};
    if (verdict == Verdict::EndsRun) {
        if (run_) run_->isTyping = true;
        log_.info("that looked like typing, so the keys are locked for a moment, and what they did is taken back");
    }
    if (verdict == Verdict::EndsRun || verdict == Verdict::IsLocked) return;
    isPlayingRun_ = verdict != Verdict::Plays;
    play();
    isPlayingRun_ = false;
}

void KeyLock::notice(const Command& command) {
    // A flood of commands would make the taking back slow.
    constexpr std::size_t kMostNoted = 4000;
    if (command.target == Target{GlobalKey("/keys/lock").index}) watch_.unlock();
    if (!run_ || isPlayingRun_) return;
    run_->others.push_back({.address = session_.show().address(command.target),
                            .command = command,
                            .isWork = isWork(session_.show().spec(command.target))});
    if (run_->others.size() > kMostNoted) run_.reset();
}

void KeyLock::takeBack(const Run& run, FrameInput input, PictureLoader& loader) {
    // An outside clock's reading is for the coming frame.
    if (input.beat && input.beat->beat) *input.beat->beat -= input.seconds * input.beat->bpm / 60;
    input.seconds = run.seconds;
    input.isDrawn = false;
    const bool hasOtherWork = std::ranges::any_of(run.others, &NotedCommand::isWork);
    session_.goBack(
        *run.mark,
        [&](Show& show) {
            for (NotedCommand noted : run.others) {
                const std::optional<Target> target = show.resolve(noted.address);
                if (!target) continue;
                noted.command.target = *target;
                show.apply(noted.command);
            }
            if (run.seconds > 0) show.advance(input, loader);
        },
        hasOtherWork);
}

void KeyLock::followFrame(const FrameInput& input, PictureLoader& loader, double now) {
    if (run_ && run_->isTyping) takeBack(*run_, input, loader);
    // A key may wait for a frame before it is handled, so the mark outlives its run by a little.
    constexpr double kLongestWaitSeconds = 0.5;
    if (run_ && (run_->isTyping || !watch_.hasOpenRun(now - kLongestWaitSeconds))) run_.reset();
    if (run_) run_->seconds += input.seconds;
    session_.report("/status/keys_locked", watch_.isLocked(now) || session_.show().number("/keys/lock") != 0 ? 1 : 0);
}

}  // namespace pvj

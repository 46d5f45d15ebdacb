#include "offline/timeline.hpp"

#include <fmt/core.h>

#include "formats/loading.hpp"
#include "input/sound_block.hpp"

namespace pvj {

Timeline::Timeline(Sources sources, OfflineRenderer& renderer, Log& log)
    : sources_(std::move(sources)), renderer_(renderer) {
    if (!sources_.take.empty()) {
        take_.emplace(
            sources_.take,
            TakeReader::Listener{.warn = [&log](const std::string& warning) { log.warnOnce(warning); },
                                 .onNewShow =
                                     [this](const Show& before, Show& next) {
                                         keepShapeOfCanvas(before, next);
                                         keepOverrides(before, next);
                                     },
                                 .onShader = [this](const ShaderVersion& version) { renderer_.useShader(version); }});
    }
    if (!sources_.audio.empty()) sound_.emplace(sources_.audio);
    if (sources_.audioStart) soundAhead_ = *sources_.audioStart - sources_.firstSeconds;
    if (take_) jumpInTake();
    readTakeFrame();
    if (take_ && !takeFrame_) throw Failure(sources_.take.string() + " holds no frame");
    Show& show = renderer_.show();
    overrides_ = readOverrides(sources_.overrides, show);
    sendSettings(overrides_, show, show);
    if (!sound_ || take_) return;
    followSoundtrack();
    if (sources_.hearsAsLive)
        listener_.emplace(kSoundtrackRate);
    else
        hearWholeSong();
}

void Timeline::hearWholeSong() {
    Soundtrack song(sources_.audio);
    MusicListener listener(kSoundtrackRate);
    std::vector<MusicListener::Step> steps;
    const auto keep = [&steps](const MusicListener::Step& step) { steps.push_back(step); };
    for (std::int64_t left = std::llround(song.seconds() * kSoundtrackRate); left > 0 && !sources_.isCancelled();
         left -= kSoundtrackRate)
        listener.feed(mixedToMono(song.read(static_cast<std::size_t>(std::min<std::int64_t>(left, kSoundtrackRate)))),
                      keep);
    wholeSong_.emplace(std::move(steps));
}

Heard Timeline::heardAt(double seconds) const {
    if (wholeSong_) return wholeSong_->at(seconds + soundAhead_);
    // The sound may have been read ahead of this frame, for the file that is being written.
    return listener_ ? listener_->heard().after(seconds - soundSeconds()) : Heard{};
}

// An override lasts until the performance moves that parameter, so with one the whole take has to be played.
void Timeline::jumpInTake() {
    constexpr double kLeadSeconds = 0.25;
    if (!take_ || !sources_.overrides.empty() || sources_.firstSeconds <= kLeadSeconds) return;
    time_ = take_->jumpTowards(sources_.firstSeconds - kLeadSeconds,
                               sources_.index != nullptr ? *sources_.index : TakeIndex::of(sources_.take));
}

// A layer with a playlist has the shape of the canvas, and a state holds the shape that the canvas had on the night.
// On a canvas of another shape the layer would be seen to stretch after each state.
void Timeline::keepShapeOfCanvas(const Show& before, Show& next) const {
    const auto showsPlaylist = [](const RunningParts& parts, std::size_t layer) {
        return !parts.playlistOf(layer).name.empty();
    };
    ShowState state = next.capture();
    bool hasChanged = false;
    for (const Side side : {Side::Live, Side::Cue}) {
        if (side == Side::Cue && !next.hasCue()) continue;
        const RunningParts& parts = next.deck(side).look().parts();
        const RunningParts& earlier = before.deck(before.hasCue() ? side : Side::Live).look().parts();
        for (std::size_t layer = 0; layer < parts.layers().size(); ++layer) {
            const std::optional<std::size_t> same = earlier.layerNamed(parts.layerName(layer));
            if (!showsPlaylist(parts, layer) || (same && !showsPlaylist(earlier, *same))) continue;
            ParameterStates& values = state.deck(side).look.parameters;
            const auto aspect = values.find(Address::ofLayer(parts.layerName(layer), "aspect").text());
            if (aspect == values.end() || !aspect->second.automatic ||
                aspect->second.value == Value(renderer_.canvasAspect()))
                continue;
            aspect->second = {.value = renderer_.canvasAspect(), .automatic = true};
            hasChanged = true;
        }
    }
    if (hasChanged) next.replace(state);
}

/// A set whose autopilot listens cannot ask for the beat of the music, or playing it would open a microphone. So here
/// it gets that beat unless it has been given a tempo.
void Timeline::followSoundtrack() {
    Show& show = renderer_.show();
    const auto isOfTempo = [&show](const Setting& setting) {
        const std::optional<Target> target = show.resolve(setting.address);
        return target && show.spec(*target).has(Trait::ChoosesTempo);
    };
    const bool hasTempo =
        std::ranges::any_of(sources_.written, isOfTempo) || std::ranges::any_of(overrides_, isOfTempo);
    if (show.number("/autopilot/listen") != 0 && !hasTempo)
        show.apply({.target = {GlobalKey("/tempo/source").index}, .value = static_cast<double>(TempoSource::Audio)});
}

// An override holds until the performance itself moves that parameter. A reload, an edit or an undo in the take brings
// the whole state as it was live, so each override that was still in force is applied to that again.
void Timeline::keepOverrides(const Show& before, Show& next) const {
    std::vector<Setting> inForce = overrides_;
    std::erase_if(inForce, [&before](const Setting& setting) {
        const std::optional<Target> target = before.resolve(setting.address);
        return target && (before.spec(*target).role == Role::Action || !before.holds(*target, setting.value));
    });
    sendSettings(inForce, next, next);
}

void Timeline::refuseTime(double length) const {
    throw Failure(fmt::format("{} ends at {:.1f} seconds, which leaves nothing after --time",
                              (take_ ? sources_.take : sources_.audio).string(), length));
}

double Timeline::secondsAfter(double seconds) const {
    const double length = take_ ? take_->length() : sound_->seconds() - soundAhead_;
    if (seconds >= length) refuseTime(length);
    return length - seconds;
}

void Timeline::skipTo(double seconds, double framesASecond) {
    const double frameSeconds = 1 / framesASecond;
    if (!take_ && !sound_) {
        renderer_.skip(seconds, framesASecond, sources_.isCancelled);
        time_ = seconds;
    }
    while (time_ + frameSeconds < seconds && !sources_.isCancelled()) {
        renderer_.advanceUnseen(moveTo(time_ + frameSeconds));
        if (take_ && !takeFrame_) refuseTime(take_->length());
    }
}

std::vector<float> Timeline::soundUntil(double seconds) {
    if (!sound_) return {};
    const std::int64_t end =
        std::max<std::int64_t>(std::llround((seconds + soundAhead_) * kSoundtrackRate), samplesRead_);
    std::vector<float> stereo = sound_->read(static_cast<std::size_t>(end - samplesRead_));
    samplesRead_ = end;
    const std::vector<float> mono = mixedToMono(stereo);
    analyzer_.feed(mono);
    if (listener_) listener_->feed(mono);
    return stereo;
}

bool Timeline::followsAudio() const {
    return static_cast<TempoSource>(renderer_.show().number("/tempo/source")) == TempoSource::Audio;
}

void Timeline::readTakeFrame() {
    if (!take_) return;
    takeFrame_ = take_->next(renderer_.show());
    renderer_.heldBack = take_->missingPictures();
    // With a --set for the autopilot, today's autopilot plays in place of the recorded one.
    const auto isForAutopilot = [](const std::string& text) { return containsName(text, "/autopilot/"); };
    if (takeFrame_ && std::ranges::any_of(sources_.overrides, isForAutopilot)) takeFrame_->pilot = nullptr;
}

// Returns the input for the frame at `seconds`. Recorded frames on the way are played unseen. The one that the moment
// falls into is split there, so that motion is smooth at any frame rate.
FrameInput Timeline::moveTo(double seconds) {
    constexpr double kRoundingSlack = 1e-9;
    // After a jump, hours of sound may lie before this moment. They are read a second at a time.
    while (sound_ && soundSeconds() + 1 < seconds) soundUntil(soundSeconds() + 1);
    soundUntil(seconds);
    while (takeFrame_ && time_ + takeFrame_->seconds < seconds - kRoundingSlack) {
        renderer_.advanceUnseen(*takeFrame_);
        time_ += takeFrame_->seconds;
        readTakeFrame();
    }
    FrameInput input = takeFrame_.value_or(FrameInput{});
    input.seconds = seconds - time_;
    time_ = seconds;
    if (takeFrame_) {
        takeFrame_->seconds = std::max(takeFrame_->seconds - input.seconds, 0.0);
        takeFrame_->audio.onset = false;
        // The recorded beat is that of the frame's end.
        if (input.beat && input.beat->beat) *input.beat->beat -= takeFrame_->seconds * input.beat->bpm / 60;
    } else if (sound_) {
        const Heard heard = heardAt(seconds);
        input.audio = analyzer_.take();
        input.audio.music = heard.music;
        if (followsAudio()) input.beat = heard.reading();
        if (input.beat) input.beat->isKnownAhead = wholeSong_.has_value();
    }
    return input;
}

}  // namespace pvj

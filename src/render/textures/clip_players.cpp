#include "render/textures/clip_players.hpp"

#include <fmt/core.h>

#include <limits>
#include <unordered_map>

namespace pvj {
namespace {

// These are in seconds.
constexpr double kSameMoment = 0.004;
constexpr double kInStep = PlayerClock::kLongestStep;
constexpr double kJustStarted = 0.1;

constexpr int kIdleFramesKept = 30;
/// When many large clips have a new frame at once, those past this wait for the show's next frame. It holds four
/// frames of 3840x2160.
constexpr std::size_t kUploadBytesAFrame = std::size_t{48} << 20U;
/// A clip that plays in full counts as so much larger, so that two of like size do not keep changing places.
constexpr double kHeadStart = 1.5;
constexpr std::ptrdiff_t kTurnsAtOnce = 2;
/// A decoder that has given nothing for so many frames is most likely waiting for its disk, and is not waited for.
constexpr std::int64_t kStalledDecoderFrames = 180;

/// It follows slowly, so that a flash in the clip stays a flash, and nothing flickers.
std::optional<double> followBrightness(std::optional<double> before, const VideoFrame& frame,
                                       std::optional<double> timeBefore) {
    constexpr double kFollowSeconds = 1.5;
    constexpr double kLongestStep = 0.2;
    const std::optional<double> now = brightnessOf(frame);
    if (!now || !before || !timeBefore) return now;
    return std::lerp(*before, *now, std::min(std::abs(frame.time - *timeBefore), kLongestStep) / kFollowSeconds);
}

bool goesBackwardsNow(const ClipPlayers::Use& use) {
    return use.span.goesBackwards(use.span.lapAt(use.time));
}

double positionOf(const ClipPlayers::Use& use) {
    return use.span.positionAt(use.time);
}

/// How many laps each has behind it does not matter.
bool isSameMoment(const ClipPlayers::Use& one, const ClipPlayers::Use& other) {
    if (one.source->isLive()) return true;  // A camera can be open only once.
    return one.span == other.span && one.colors == other.colors && goesBackwardsNow(one) == goesBackwardsNow(other) &&
           std::abs(positionOf(one) - positionOf(other)) < kSameMoment;
}

bool runsFromFirstFrame(const ClipPlayers::Use& use) {
    return use.span.from <= 0 && use.span.laps != ClipSpan::Laps::Backwards;
}

}  // namespace

std::vector<ClipPlayers::Moment> ClipPlayers::momentsOf(const std::vector<Use>& uses) {
    std::vector<Moment> moments;
    // Each source has one first frame, so that tells the sources apart more quickly than their names.
    std::unordered_map<const PictureTexture*, std::vector<std::size_t>> indicesOfSource;
    for (const Use& use : uses) {
        std::vector<std::size_t>& indices = indicesOfSource[use.share->picture];
        auto same = std::ranges::find_if(indices, [&](std::size_t at) { return isSameMoment(moments[at].use, use); });
        if (same == indices.end()) {
            same = indices.insert(same, moments.size());
            moments.push_back({.use = use, .firstFrame = use.share->picture, .file = indices.front()});
        }
        Moment& moment = moments[*same];
        moment.shares.push_back(use.share);
        // The wall's uses come first, and one in the cue adds nothing to their importance.
        if (use.isInCue == moment.use.isInCue) moment.use.prominence = std::max(moment.use.prominence, use.prominence);
    }
    return moments;
}

double ClipPlayers::secondsApart(const Player& player, const Use& use) {
    const ClipSpan& span = player.clock.span();
    if (span == use.span && player.colors == use.colors)
        return std::abs(span.secondsBetween(player.clock.wanted(), use.time));
    return kInStep + std::abs(span.positionAt(player.clock.wanted()) - positionOf(use));
}

ClipPlayers::Player* ClipPlayers::nearestFreePlayer(const Moment& moment, double withinSeconds) {
    Player* nearest = nullptr;
    for (Player& player : players_[*moment.use.source]) {
        if (player.idleFrames == 0 || player.revision != moment.firstFrame->revision) continue;
        const double apart = secondsApart(player, moment.use);
        if (apart >= withinSeconds) continue;
        nearest = &player;
        withinSeconds = apart;
    }
    return nearest;
}

// Cameras come first, then the wall before the cue, and then the larger before the smaller.
void ClipPlayers::grant(std::vector<Moment>& moments, const ClipBudget& budget, bool wait) {
    const auto importance = [](const Moment& moment) {
        const bool hasHeadStart = moment.player != nullptr && moment.player->wasInFull;
        return std::tuple(moment.use.source->isLive(), !moment.use.isInCue,
                          moment.use.prominence * (hasHeadStart ? kHeadStart : 1));
    };
    std::ranges::stable_sort(moments, std::greater(), importance);

    std::vector<ClipDemand> demands;
    demands.reserve(moments.size());
    for (const Moment& moment : moments) {
        const HardwareUse hardware = moment.player != nullptr ? moment.player->hardware : HardwareUse{};
        demands.push_back({.file = moment.file,
                           .load = moment.firstFrame->load,
                           .goesBackwards = moment.use.span.laps != ClipSpan::Laps::Forwards,
                           .isOnHardware = !hardware.device.empty(),
                           .isRefusedByHardware = !hardware.refusal.empty()});
    }
    // A render has all the time that it needs, so only its memory is limited.
    ClipBudget limits = budget;
    if (wait) limits.pixelRate = std::numeric_limits<double>::infinity();
    const std::vector<ClipGrant> grants = shareOut(limits, demands);
    for (std::size_t index = 0; index < moments.size(); ++index) {
        moments[index].grant = grants[index];
        if (wait && grants[index].kind == ClipGrant::Kind::Borrows)
            moments[index].grant.kind = ClipGrant::Kind::TakesTurns;
    }
}

/// Gives the moment a player, and sets that to the moment's time.
void ClipPlayers::place(Moment& moment, bool isOverBudget) {
    const Use& use = moment.use;
    if (moment.player == nullptr) {
        // The nearest has the least to decode.
        moment.player = nearestFreePlayer(moment, std::numeric_limits<double>::infinity());
        if (moment.player == nullptr)
            moment.player = &players_[*use.source].emplace_back(Player{.revision = moment.firstFrame->revision});
        // One that has lain idle shows an old moment.
        if (moment.player->idleFrames > 1) {
            moment.player->shownTime.reset();
            moment.player->standIn.reset();
        }
    }
    Player& player = *moment.player;
    const double step = use.span.secondsBetween(player.clock.wanted(), use.time);
    if (player.clock.span() == use.span && step > -kSameMoment && step < kInStep) {
        // A decoder that falls far behind has to jump, and in a machine that is short of time it would do little else.
        const bool waitsForDecoder = isOverBudget && player.stream && !player.stream->isAhead();
        player.clock.follow(use.time, use.span, waitsForDecoder ? 0 : moment.grant.pace);
    } else {
        player.clock.jumpTo(use.time, use.span);
        startRun(moment);
    }
    // When time is short, the way from a key frame may take seconds. It looks better than a picture that stands.
    moment.grant.allowance.showsFramesOnTheWay = isOverBudget && moment.grant.kind == ClipGrant::Kind::OwnDecoder;
    player.colors = use.colors;
    player.idleFrames = 0;
    player.wasInFull = moment.grant.isInFull();
}

/// For a player that is new or has jumped. At the start of a run, the right picture may be there before its decoder is.
void ClipPlayers::startRun(const Moment& moment) {
    const Use& use = moment.use;
    Player& player = *moment.player;
    if (use.source->isLive()) return;
    // The way back of a bounce is not the start of a run.
    if (use.span.laps == ClipSpan::Laps::Alternate && goesBackwardsNow(use)) return;
    ClipStarts::Start start = atHand_.take(*use.source, player.revision, positionOf(use), goesBackwardsNow(use));
    if (start.picture || (runsFromFirstFrame(use) && positionOf(use) < kJustStarted)) {
        player.shownTime.reset();
        player.standIn = std::move(start.picture);
    }
    if (!start.stream) return;
    closer_.close(*use.source, player.stream);
    player.stream = std::move(start.stream);
    player.clock.countFromThisLap();
    player.openedAt = frame_;
}

void ClipPlayers::open(const Moment& moment) {
    moment.player->stream = provider_.play(*moment.use.source);
    moment.player->openedAt = frame_;
}

/// The turn goes to those whose last one was longest ago.
void ClipPlayers::giveTurns(const std::vector<Moment>& moments) {
    std::vector<const Moment*> waiting;
    std::ptrdiff_t freeTurns = kTurnsAtOnce;
    for (const Moment& moment : moments) {
        if (moment.grant.kind != ClipGrant::Kind::TakesTurns) continue;
        if (!moment.player->stream) waiting.push_back(&moment);
        if (moment.player->stream && frame_ < moment.player->openedAt + kStalledDecoderFrames) --freeTurns;
    }
    std::ranges::stable_sort(waiting, {}, [](const Moment* moment) { return moment->player->openedAt; });
    for (std::ptrdiff_t turn = 0; turn < std::min(freeTurns, std::ssize(waiting)); ++turn) open(*waiting[turn]);
}

void ClipPlayers::fetchFrame(const Moment& moment, bool wait) {
    const SourceSpec& source = *moment.use.source;
    Player& player = *moment.player;
    const bool takesTurns = moment.grant.kind == ClipGrant::Kind::TakesTurns;
    if (!player.stream && (wait || !takesTurns)) open(moment);
    if (!player.stream) return;

    player.stream->allow(moment.grant.allowance);
    const auto frame = player.stream->frameAt(player.clock.time(), player.clock.span(), wait);
    if (frame && (!player.shownTime || frame != player.shown.lock() || player.colors != player.shownColors)) {
        const bool isOverBudget = !wait && uploaded_ > 0 && uploaded_ + frame->byteCount() > kUploadBytesAFrame;
        player.wasPutOff = isOverBudget && !player.wasPutOff;
        if (!player.wasPutOff) show(moment, frame, takesTurns && !wait);
    }
    if (!player.shownTime && !takesTurns && frame_ < player.openedAt + kStalledDecoderFrames) isStarting_ = true;

    if (const std::string cause = player.stream->failure(); !cause.empty()) {
        log_.warnOnce(fmt::format("skipping {}: {}", source.name, cause));
        stopped_.push_back(source);
    }
    // A render is never jerky, and nor is a clip any the worse for it while it shows single frames.
    if (const std::string advice = player.stream->advice(); !advice.empty() && !wait && !takesTurns)
        log_.warnOnce(fmt::format("{}: {}", source.name, advice));
    if (!takesTurns || !frame || player.wasPutOff) return;
    // A render must not open the next decoder before this one's memory is free.
    if (wait) player.stream.reset();
    closer_.close(source, player.stream);
    player.planes.reset();
}

void ClipPlayers::show(const Moment& moment, const std::shared_ptr<const VideoFrame>& frame, bool isSmall) {
    Player& player = *moment.player;
    const std::optional<double> brightnessBefore = player.picture ? player.picture->brightness : std::nullopt;
    if (isSmall) {
        player.picture = painter_.paintSmall(*frame, player.colors);
    } else {
        if (!player.planes) player.planes.emplace();
        painter_.paint(*frame, player.colors, *player.planes, player.picture);
    }
    player.picture->aspect = moment.firstFrame->aspect;
    player.picture->brightness = followBrightness(brightnessBefore, *frame, player.shownTime);
    uploaded_ += frame->byteCount();
    ++decoding_.framesShown;
    player.shown = frame;
    player.shownTime = frame->time;
    player.shownColors = player.colors;
    player.standIn.reset();
}

// Without a picture of its own, a moment that is under way borrows from the player of its file that is nearest to it.
// The clip's first frame stands in only for a run that has it.
const PictureTexture* ClipPlayers::pictureFor(const Moment& moment, const std::vector<Moment>& moments) {
    if (moment.player != nullptr && moment.player->showing() != nullptr) return moment.player->showing();
    const PictureTexture* best = runsFromFirstFrame(moment.use) ? moment.firstFrame : nullptr;
    const double position = positionOf(moment.use);
    if (moment.player != nullptr && best != nullptr && position < kInStep) return best;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Moment& other : moments) {
        if (other.file != moment.file || other.player == nullptr || other.player->showing() == nullptr) continue;
        const double apart = std::abs(positionOf(other.use) - position);
        if (apart >= nearest) continue;
        nearest = apart;
        best = other.player->showing();
    }
    return best;
}

std::vector<SourceSpec> ClipPlayers::play(const std::vector<Use>& uses, const ClipBudget& budget, bool wait) {
    ++frame_;
    uploaded_ = 0;
    isStarting_ = false;
    for (auto& [source, players] : players_) {
        for (Player& player : players) ++player.idleFrames;
    }
    std::vector<Moment> moments = momentsOf(uses);
    // Players go first to the moments that they are in step with, so that none has to jump for another's sake.
    for (Moment& moment : moments) {
        moment.player = nearestFreePlayer(moment, kInStep);
        if (moment.player != nullptr) moment.player->idleFrames = 0;
    }

    grant(moments, budget, wait);
    const bool isOverBudget =
        !wait && !std::ranges::all_of(moments, [](const Moment& moment) { return moment.grant.isInFull(); });
    if (isOverBudget) {
        log_.warnOnce(
            "more clips are on show than this machine can decode, so the smallest play more slowly; "
            "smaller clips, or clips in Hap, cost less");
    }
    for (Moment& moment : moments) {
        if (moment.grant.kind != ClipGrant::Kind::Borrows) {
            place(moment, isOverBudget);
        } else if (moment.player != nullptr) {
            std::exchange(moment.player, nullptr)->idleFrames = kIdleFramesKept + 1;
        }
    }
    if (!wait) giveTurns(moments);
    for (const Moment& moment : moments) {
        if (moment.player != nullptr) fetchFrame(moment, wait);
    }
    for (const Moment& moment : moments) {
        const PictureTexture* picture = pictureFor(moment, moments);
        for (PortalTextures::Share* share : moment.shares) share->picture = picture;
    }
    noteDecoding(moments);
    // Once the card is switched off, what it once refused explains nothing.
    if (budget.hardwareDecoders == 0) decoding_.hardware.refusal.clear();
    closeIdlePlayers();
    return std::exchange(stopped_, {});
}

void ClipPlayers::noteDecoding(const std::vector<Moment>& moments) {
    decoding_ = {.framesShown = decoding_.framesShown};
    for (const Moment& moment : moments) {
        if (moment.player == nullptr || moment.use.source->isLive()) continue;
        Player& player = *moment.player;
        const HardwareUse before =
            std::exchange(player.hardware, player.stream ? player.stream->hardwareUse() : HardwareUse{});
        const std::string& refusal = player.hardware.refusal;
        if (refusal != before.refusal && !refusal.empty() && refusal != kNoHardwareDecoders)
            log_.printOnly(fmt::format("{} is not on the graphics card: {}", moment.use.source->name, refusal));
        ++decoding_.clips;
        if (!refusal.empty()) decoding_.hardware.refusal = refusal;
        if (!player.hardware.device.empty()) {
            decoding_.hardware.device = player.hardware.device;
            ++decoding_.hardwareClips;
        }
        if (moment.grant.allowance.mayUseHardware || decoding_.hardwareClips > 0) decoding_.triesHardware = true;
    }
}

// A player that this frame has used stays, even if it has failed, because the frame is about to draw its texture.
void ClipPlayers::closeIdlePlayers() {
    for (auto& entry : players_) {
        entry.second.remove_if([&](Player& player) {
            if (player.idleFrames == 0) return false;
            const bool hasFailed = player.stream && !player.stream->failure().empty();
            if (!hasFailed && player.idleFrames <= kIdleFramesKept) return false;
            closer_.close(entry.first, player.stream);
            return true;
        });
    }
    std::erase_if(players_, [](const auto& entry) { return entry.second.empty(); });
}

const PictureTexture* ClipPlayers::lastPictureOf(const SourceSpec& source) const {
    const auto found = players_.find(source);
    if (found == players_.end()) return nullptr;
    return std::ranges::min_element(found->second, {}, &Player::idleFrames)->showing();
}

}  // namespace pvj

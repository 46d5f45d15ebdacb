#include "render/textures/clip_players.hpp"

#include <fmt/core.h>

namespace pvj {
namespace {

constexpr double kSameMoment = 0.004;
constexpr double kInStep = 0.5;
constexpr int kIdleFramesKept = 30;
/// When many large clips have a new frame at once, those past this wait for the show's next frame.
constexpr std::size_t kUploadBytesAFrame = std::size_t{32} << 20U;

/// It follows slowly, so that a flash in the clip stays a flash, and nothing flickers.
std::optional<double> followBrightness(std::optional<double> before, const VideoFrame& frame, const VideoFrame* last) {
    constexpr double kFollowSeconds = 1.5;
    constexpr double kLongestStep = 0.2;
    const std::optional<double> now = brightnessOf(frame);
    if (!now || !before || last == nullptr) return now;
    return std::lerp(*before, *now, std::min(std::abs(frame.time - last->time), kLongestStep) / kFollowSeconds);
}

LumaWeights weightsIfUntagged(ClipColors chosen, const VideoFrame& frame) {
    if (chosen == ClipColors::Auto) return frame.color.usualWeights;
    return chosen == ClipColors::Bt709 ? kBt709Weights : kBt601Weights;
}

}  // namespace

ClipPlayers::ClipPlayers(const SourceProvider& provider, ProgramCache& programs, Log& log)
    : provider_(provider), log_(log), converter_(programs, FrameConverter::Scale::Same), closers_(log) {}

// The best player is one that another portal has already set to this very moment. Next comes the free one that is
// nearest in time, since it has the least to decode. Last, a new one is opened.
ClipPlayers::Player* ClipPlayers::claim(const Use& use, bool inStepOnly) {
    const Revision revision = use.share->picture->revision;
    const auto isAlike = [&use](const Player& player) {
        return player.span == use.span && player.colors == use.colors;
    };
    const auto apart = [&](const Player& player) {
        return std::abs(use.span.secondsBetween(player.time, use.time)) + (isAlike(player) ? 0 : kInStep);
    };
    Player* best = nullptr;
    for (Player& player : players_) {
        if (player.source != *use.source || player.revision != revision) continue;
        const bool isFree = player.idleFrames > 0;
        // A camera can be open only once.
        if (!isFree && (apart(player) < kSameMoment || use.source->isLive())) return &player;
        if (!isFree || (inStepOnly && apart(player) >= kInStep)) continue;
        if (best == nullptr || apart(player) < apart(*best)) best = &player;
    }
    if (best == nullptr && !inStepOnly && players_.size() < kMaxClipPlayers) {
        players_.push_back({.source = *use.source, .revision = revision, .stream = provider_.play(*use.source)});
        best = &players_.back();
    }
    if (best == nullptr) return nullptr;
    // One that has lain idle shows an old moment. The first frame is the better stand-in.
    if (best->idleFrames > 1 && !inStepOnly) best->shown.reset();
    best->time = use.time;
    best->span = use.span;
    best->colors = use.colors;
    best->idleFrames = 0;
    return best;
}

/// Returns whether it found a player.
bool ClipPlayers::serve(const Use& use, bool inStepOnly, bool wait) {
    Player* player = claim(use, inStepOnly);
    if (player == nullptr) return false;
    std::shared_ptr<const VideoFrame> frame = player->stream->frameAt(player->time, player->span, wait);
    if (frame && (frame != player->shown || player->colors != player->shownColors)) {
        const bool isOverBudget = !wait && uploaded_ > 0 && uploaded_ + frame->byteCount() > kUploadBytesAFrame;
        player->wasPutOff = isOverBudget && !player->wasPutOff;
        if (!player->wasPutOff) show(*player, std::move(frame), use.share->picture->aspect);
    }
    if (player->shown) use.share->picture = player->picture.get();
    return true;
}

std::vector<SourceSpec> ClipPlayers::play(std::vector<Use> uses, bool wait) {
    uploaded_ = 0;
    for (Player& player : players_) ++player.idleFrames;
    // Players go first to the uses that they are in step with, so that none has to jump for another's sake.
    for (const bool inStepOnly : {true, false})
        std::erase_if(uses, [&](const Use& use) { return serve(use, inStepOnly, wait); });
    const bool allAreBusy = std::ranges::all_of(players_, [](const Player& player) { return player.idleFrames == 0; });
    for (const Use& unserved : allAreBusy ? uses : std::vector<Use>{}) {
        log_.warnOnce(fmt::format("{} stands on its first frame: only {} clips can play at once", unserved.source->name,
                                  kMaxClipPlayers));
    }

    // A player that this frame has used stays, even if it has failed, because the frame is about to draw its texture.
    std::vector<SourceSpec> stopped;
    players_.remove_if([&](Player& player) {
        const std::string cause = player.stream->failure();
        if (!cause.empty() && player.idleFrames == 0) {
            log_.warnOnce(fmt::format("skipping {}: {}", player.source.name, cause));
            stopped.push_back(player.source);
        }
        const bool ends = player.idleFrames > (cause.empty() ? kIdleFramesKept : 0);
        if (ends) closers_.dispose(Path(player.source.name).parent_path(), std::move(player.stream));
        return ends;
    });
    return stopped;
}

void ClipPlayers::show(Player& player, std::shared_ptr<const VideoFrame> frame, double aspect) {
    if (!player.picture || player.picture->texture.size() != frame->uprightSize()) {
        player.picture = std::make_unique<PictureTexture>(
            PictureTexture{.texture = FrameConverter::makeTexture(frame->uprightSize()), .aspect = aspect});
    }
    player.picture->opaque = frame->opaque;
    player.picture->brightness = followBrightness(player.picture->brightness, *frame, player.shown.get());
    player.picture->noteChange();
    converter_.convert(*frame, weightsIfUntagged(player.colors, *frame), player.planes, player.picture->texture);
    uploaded_ += frame->byteCount();
    player.shown = std::move(frame);
    player.shownColors = player.colors;
}

}  // namespace pvj

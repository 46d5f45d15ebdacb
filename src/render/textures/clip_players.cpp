#include "render/textures/clip_players.hpp"

#include <fmt/core.h>

#include <bit>

namespace pvj {
namespace {

constexpr double kSameMoment = 0.004;
constexpr double kInStep = 0.5;
constexpr int kIdleFramesKept = 30;

void uploadPlane(std::vector<gl::Texture>& textures, const VideoFrame& frame, std::size_t index) {
    const VideoFrame::Plane& plane = frame.planes[index];
    const bool isRgba = frame.planeCount == 1;
    const bool isDeep = frame.bits > 8;
    GLenum format = isDeep ? GL_R16 : GL_R8;
    int bytesPerPixel = isDeep ? 2 : 1;
    if (isRgba) {
        format = GL_RGBA8;
        bytesPerPixel = 4;
    }
    if (index == textures.size()) textures.emplace_back(plane.size, format);
    if (textures[index].size() != plane.size || textures[index].format() != format)
        textures[index] = gl::Texture(plane.size, format);
    textures[index].bind(0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, plane.stride / bytesPerPixel);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, plane.size.width, plane.size.height, isRgba ? GL_RGBA : GL_RED,
                    isDeep ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, plane.data);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void setColorSpace(const gl::Program& program, const VideoFrame& frame) {
    const double stored = frame.bits > 8 ? 65535 : 255;
    const double step = 1 << (frame.bits - 8);
    const double top = 256 * step - 1;
    const double luma = frame.fullRange ? top : 219 * step;
    const double chroma = frame.fullRange ? top : 224 * step;
    program.set("uGain", {stored / luma, stored / chroma, stored / chroma, stored / top});
    program.set("uOffset", {frame.fullRange ? 0 : -16 * step / luma, -128 * step / chroma, -128 * step / chroma, 0});
    program.set("uLuma", {frame.redWeight, frame.blueWeight});
}

}  // namespace

ClipPlayers::ClipPlayers(const SourceProvider& provider, ProgramCache& programs, Log& log)
    : provider_(provider),
      log_(log),
      converter_(
          programs.add({.fragment = "video.frag", .samplers = {{"uPlane1", 1}, {"uPlane2", 2}, {"uPlane3", 3}}})),
      closers_(log) {}

// The best player is one that another portal has already set to this very moment. Next comes the free one that is
// nearest in time, since it has the least to decode. Last, a new one is opened.
ClipPlayers::Player* ClipPlayers::claim(const Use& use, bool inStepOnly) {
    const Revision revision = use.share->picture->revision;
    const auto apart = [&use](const Player& player) { return std::abs(player.seconds - use.seconds); };
    Player* best = nullptr;
    for (Player& player : players_) {
        if (player.source != *use.source || player.revision != revision) continue;
        const bool isFree = player.idleFrames > 0;
        if (!isFree && apart(player) < kSameMoment) return &player;
        if (!isFree || (inStepOnly && apart(player) >= kInStep)) continue;
        if (best == nullptr || apart(player) < apart(*best)) best = &player;
    }
    if (best == nullptr && !inStepOnly && players_.size() < kMaxClipPlayers) {
        players_.push_back(
            {.source = *use.source, .revision = revision, .stream = provider_.play(*use.source, use.seconds)});
        best = &players_.back();
    }
    if (best == nullptr) return nullptr;
    // One that has lain idle shows an old moment. The first frame is the better stand-in.
    if (best->idleFrames > 1 && !inStepOnly) best->shown.reset();
    best->seconds = use.seconds;
    best->idleFrames = 0;
    return best;
}

/// Returns whether it found a player.
bool ClipPlayers::serve(const Use& use, bool inStepOnly, bool wait) {
    Player* player = claim(use, inStepOnly);
    if (player == nullptr) return false;
    const std::shared_ptr<const VideoFrame> frame = player->stream->frameAt(player->seconds, wait);
    if (frame && frame != player->shown) {
        convert(*player, *frame, use.share->picture->aspect);
        player->shown = frame;
    }
    if (player->shown) use.share->picture = player->picture.get();
    return true;
}

std::vector<SourceSpec> ClipPlayers::play(std::vector<Use> uses, bool wait) {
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

/// Uploads the planes as they are, and lets the GPU turn them into upright, premultiplied RGBA with mipmaps.
void ClipPlayers::convert(Player& player, const VideoFrame& frame, double aspect) {
    Size size = frame.planes[0].size;
    if (frame.quarterTurns % 2 != 0) std::swap(size.width, size.height);
    if (!player.picture || player.picture->texture.size() != size) {
        const int levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
        player.picture = std::make_unique<PictureTexture>(
            PictureTexture{gl::Texture(size, GL_RGBA8, GL_CLAMP_TO_EDGE, levels), aspect});
    }
    player.picture->opaque = frame.opaque;
    for (std::size_t plane = 0; plane < frame.planeCount; ++plane) uploadPlane(player.planes, frame, plane);

    converter_->use();
    for (unsigned unit = 0; unit < 4; ++unit) player.planes[unit < frame.planeCount ? unit : 0].bind(unit);
    converter_->setInt("uPlanes", static_cast<int>(frame.planeCount));
    const double cosine = std::round(std::cos(frame.quarterTurns * kTurn / 4));
    const double sine = std::round(std::sin(frame.quarterTurns * kTurn / 4));
    converter_->set("uTurn", {cosine, -sine, sine, cosine});
    setColorSpace(converter_.program, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, player.picture->texture.name(), 0);
    glViewport(0, 0, size.width, size.height);
    glBindVertexArray(noAttributes_.name());
    converter_.drawFullscreen();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    player.picture->texture.bind(0);
    glGenerateMipmap(GL_TEXTURE_2D);
}

}  // namespace pvj

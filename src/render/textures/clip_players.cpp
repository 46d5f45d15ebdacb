#include "render/textures/clip_players.hpp"

#include <bit>

namespace pvj {
namespace {

constexpr double kSameMoment = 0.004;
constexpr double kInStep = 0.5;
constexpr int kIdleFramesKept = 30;

void uploadPlane(std::vector<gl::Texture>& textures, const VideoFrame& frame, std::size_t index) {
    const VideoFrame::Plane& plane = frame.planes[index];
    const bool isRgba = frame.planeCount == 1;
    const GLenum format = isRgba ? GL_RGBA8 : frame.bits > 8 ? GL_R16 : GL_R8;
    if (index == textures.size()) textures.emplace_back(plane.size, format);
    if (textures[index].size() != plane.size || textures[index].format() != format)
        textures[index] = gl::Texture(plane.size, format);
    textures[index].bind(0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, plane.stride / (isRgba ? 4 : frame.bits > 8 ? 2 : 1));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, plane.size.width, plane.size.height, isRgba ? GL_RGBA : GL_RED,
                    frame.bits > 8 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, plane.data);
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

const PictureTexture& ClipPlayers::operator[](PictureId id) const {
    return *std::ranges::find(players_, id, &Player::id)->picture;
}

void ClipPlayers::useShaders(const ShaderFiles& files) {
    converter_ = std::make_unique<gl::Program>(buildProgram(files, "fullscreen.vert", "video.frag"));
}

ClipPlayers::Player* ClipPlayers::claim(const Use& use, bool inStepOnly) {
    Player* best = nullptr;
    for (Player& player : players_) {
        if (player.path != *use.path || player.revision != use.poster->revision) continue;
        const double apart = std::abs(player.seconds - use.seconds);
        if (player.idleFrames == 0 && apart < kSameMoment) return &player;
        if (player.idleFrames > 0 && (!inStepOnly || apart < kInStep) &&
            (best == nullptr || apart < std::abs(best->seconds - use.seconds)))
            best = &player;
    }
    if (best == nullptr && !inStepOnly && players_.size() < kMaxPlayers) {
        best = &players_.emplace_back(
            Player{kIdMark | ++lastId_, *use.path, use.poster->revision, source_.play(*use.path, use.seconds)});
    }
    if (best == nullptr) return nullptr;
    // One that has lain idle shows an old moment. The first frame is the better stand-in.
    if (best->idleFrames > 1 && !inStepOnly) best->shown.reset();
    best->seconds = use.seconds;
    best->idleFrames = 0;
    return best;
}

std::vector<ClipPlayers::Failed> ClipPlayers::play(std::vector<Use> uses, bool wait) {
    for (Player& player : players_) ++player.idleFrames;
    std::vector<Failed> failed;
    // Players go first to the uses that they are in step with, so that none has to jump for another's sake.
    for (const bool inStepOnly : {true, false}) {
        std::erase_if(uses, [&](const Use& use) {
            Player* player = claim(use, inStepOnly);
            if (player == nullptr) return false;
            const std::shared_ptr<const VideoFrame> frame = player->stream->frameAt(player->seconds, wait);
            if (frame && frame != player->shown) {
                convert(*player, *frame, use.poster->aspect);
                player->shown = frame;
            }
            if (player->shown) use.share->id = player->id;
            return true;
        });
    }
    players_.remove_if([&](Player& player) {
        const std::string cause = player.stream->failure();
        if (!cause.empty() && player.idleFrames == 0) failed.push_back({player.path, cause});
        const bool ends = player.idleFrames > (cause.empty() ? kIdleFramesKept : 0);
        if (ends) closer_.dispose(std::move(player.stream));
        return ends;
    });
    return failed;
}

void ClipPlayers::convert(Player& player, const VideoFrame& frame, double aspect) {
    if (!converter_) useShaders(builtInShaders());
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
    for (std::size_t unit = 0; unit < 4; ++unit) {
        player.planes[unit < frame.planeCount ? unit : 0].bind(static_cast<unsigned>(unit));
        converter_->setInt("uPlane" + std::to_string(unit), static_cast<int>(unit));
    }
    converter_->setInt("uPlanes", static_cast<int>(frame.planeCount));
    const double cosine = std::round(std::cos(frame.quarterTurns * kTurn / 4));
    const double sine = std::round(std::sin(frame.quarterTurns * kTurn / 4));
    converter_->set("uTurn", {cosine, -sine, sine, cosine});
    setColorSpace(*converter_, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, player.picture->texture.name(), 0);
    glViewport(0, 0, size.width, size.height);
    glBindVertexArray(noAttributes_.name());
    drawFullscreen();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    player.picture->texture.bind(0);
    glGenerateMipmap(GL_TEXTURE_2D);
}

}  // namespace pvj

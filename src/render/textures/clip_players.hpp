#pragma once

#include <list>

#include "base/worker.hpp"
#include "render/shader_library.hpp"
#include "show/frame_plan.hpp"

namespace pvj {

struct PictureTexture {
    gl::Texture texture;
    double aspect = 1;
    bool opaque = true;
    double duration = 0;  ///< Of the clip whose first frame this is; 0 for a still.
    Revision revision = 0;
};

/// Turns clips into textures. Portals that show a clip at the same moment share one player, and so one decoder.
class ClipPlayers {
public:
    /// Past this many, further clips stand on their first frame.
    static constexpr std::size_t kMaxPlayers = 16;
    /// Tells a player's id from a still's.
    static constexpr PictureId kIdMark = 1U << 31U;

    ClipPlayers(const PictureSource& source, Log& log) : source_(source), closer_(log) {}

    struct Use {
        PictureShare* share;
        const std::string* path;
        const PictureTexture* poster;
        double seconds;
    };
    struct Failed {
        std::string path, cause;
    };
    /// Once a frame. Points each share at the texture of its moment; until there is one, it keeps its first frame.
    std::vector<Failed> play(std::vector<Use> uses, bool wait);

    const PictureTexture& operator[](PictureId id) const;
    /// Throws Failure, and then keeps the shader that it had.
    void useShaders(const ShaderFiles& files);

private:
    struct Player {
        PictureId id = 0;
        std::string path;
        Revision revision = 0;
        std::unique_ptr<VideoStream> stream;
        double seconds = 0;
        int idleFrames = 0;
        std::shared_ptr<const VideoFrame> shown{};
        std::vector<gl::Texture> planes{};
        std::unique_ptr<PictureTexture> picture{};
    };

    Player* claim(const Use& wish, bool inStepOnly);
    void convert(Player& player, const VideoFrame& frame, double aspect);

    const PictureSource& source_;
    std::list<Player> players_;
    PictureId lastId_ = 0;
    std::unique_ptr<gl::Program> converter_;
    gl::Object<gl::ObjectKind::Framebuffer> framebuffer_;
    gl::VertexArray noAttributes_;
    Worker closer_;
};

}  // namespace pvj

#pragma once

#include <list>

#include "picture/source_provider.hpp"
#include "render/textures/frame_converter.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

/// Past this many at once, further clips stand on their first frame.
inline constexpr std::size_t kMaxClipPlayers = 16;

/// Turns what moves into textures. Portals that show a clip at the same moment share one player, and so one decoder.
class ClipPlayers {
public:
    ClipPlayers(const SourceProvider& provider, ProgramCache& programs, Log& log);

    /// One portal's use of one moving source.
    struct Use {
        const SourceSpec* source = nullptr;
        double time = 0;
        ClipSpan span{};
        ClipColors colors = ClipColors::Auto;
        PortalTextures::Share* share = nullptr;  ///< It comes with the first frame.
    };
    /// Once a frame. Points each share at the texture of its moment; until there is one, it keeps its first frame.
    /// Returns the sources that have stopped for good, which it has reported.
    std::vector<SourceSpec> play(std::vector<Use> uses, bool wait);

private:
    struct Player {
        SourceSpec source;
        Revision revision = 0;
        std::unique_ptr<VideoStream> stream;
        double time = 0;
        ClipSpan span{};
        ClipColors colors = ClipColors::Auto;
        int idleFrames = 0;
        bool wasPutOff = false;  ///< It had a new frame, but this frame of the show had uploaded enough.
        std::shared_ptr<const VideoFrame> shown{};
        ClipColors shownColors = ClipColors::Auto;
        PlaneTextures planes{};
        std::unique_ptr<PictureTexture> picture{};
    };

    Player* claim(const Use& use, bool inStepOnly);
    bool serve(const Use& use, bool inStepOnly, bool wait);
    void show(Player& player, std::shared_ptr<const VideoFrame> frame, double aspect);

    const SourceProvider& provider_;
    Log& log_;
    FrameConverter converter_;
    std::list<Player> players_;
    std::size_t uploaded_ = 0;  ///< Bytes, in this frame.
    WorkerPool closers_;
};

}  // namespace pvj

#pragma once

#include "live/output/poster_pictures.hpp"
#include "live/output/thumbnail_renderer.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// Makes a small picture of each scene for the panel, with the pictures of the deck's act. It recalls one scene at a
/// time in a copy of the deck, waits until that has its pictures, and draws it once. Engine thread only.
class SceneThumbnails {
public:
    SceneThumbnails(ThumbnailRenderer& renderer, const SourceProvider& provider, PlanTextures& wall)
        : renderer_(renderer), pictures_(provider, wall) {}

    /// Whenever the panel asks for a view: starts on the scene of that deck that needs a picture most.
    void want(const Show& show, Side side);
    /// Once a frame, before the textures are prepared.
    void askForPictures(const FrameInput& input);
    /// Once a frame, after that.
    void draw(Size canvas);
    /// One for each scene. Until a scene has its picture for that act, it keeps one of another. Null if it has none.
    ShowView::PadPictures of(const Set& set, const std::string& act) const;

private:
    /// What a scene was drawn with. An act that gets other pictures needs new thumbnails.
    struct ActOnShow {
        ActOnShow(const Set& set, const std::string& act);

        std::string name;
        std::optional<SourceSpec> firstPicture;
        bool operator==(const ActOnShow&) const = default;
    };
    struct Made {
        SceneDescription scene;
        std::optional<Look> keptLook;  ///< The scene's look as it was drawn, if that keeps changes.
        ActOnShow act;
        std::shared_ptr<const gl::FencedTexture> picture;
        /// How often it has been drawn with something missing, which had not loaded in time. 0 once it is whole.
        int failedTries = 0;
    };
    struct Trial {
        SceneDescription scene;
        std::optional<Look> keptLook;
        ActOnShow act;  ///< That of the deck which was copied. The scene may start another.
        Deck deck;
        std::optional<SourceSpec> logo;
        int failedTries = 0;
        double waitedSeconds = 0;
        std::optional<FramePlan> plan{};  ///< Set once it is ready to draw.
    };

    /// The newest for that act and that state of the scene's look, or else for that act, or else for any. The two decks
    /// may differ in both, and clients may watch both at once.
    const Made* find(const SceneDescription& scene, const ActOnShow& act, const std::optional<Look>& keptLook) const;
    void start(const SceneDescription& scene, int failedTries, const Show& show, Side side);

    ThumbnailRenderer& renderer_;
    PosterPictures pictures_;
    std::optional<Trial> trial_;
    std::deque<Made> made_;  ///< The oldest first.
};

}  // namespace pvj

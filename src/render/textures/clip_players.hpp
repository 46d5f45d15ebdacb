#pragma once

#include <list>

#include "render/textures/clip_starts.hpp"
#include "render/textures/player_clock.hpp"

namespace pvj {

/// Turns what moves into textures, within a budget. Engine thread only.
///
/// Portals that show a clip at the same place make one *moment*. In each frame the moments are put in order of
/// importance, the budget is shared out among them, and each is matched with the player that had it in the last frame.
class ClipPlayers {
public:
    ClipPlayers(const SourceProvider& provider, ClipStarts& atHand, ProgramCache& programs, Log& log)
        : provider_(provider), atHand_(atHand), log_(log), painter_(programs), closer_(log) {}

    /// One portal's use of one moving source.
    struct Use {
        const SourceSpec* source = nullptr;
        double time = 0;
        ClipSpan span{};
        ClipColors colors = ClipColors::Auto;
        double prominence = 1;  ///< Roughly the share of the picture that it covers.
        bool isInCue = false;
        PortalTextures::Share* share = nullptr;  ///< It comes with the first frame.
    };
    /// Once a frame. Points each share at the texture of its moment. Until there is one, a share keeps its first frame,
    /// unless its run starts elsewhere: it then has no picture. With `wait`, every use gets its exact frame whatever
    /// the budget. Returns the sources that have stopped for good, which it has reported.
    std::vector<SourceSpec> play(const std::vector<Use>& uses, const ClipBudget& budget, bool wait);

    /// What a player of that source showed last, even one that is no longer in use. Valid until the next `play`.
    const PictureTexture* lastPictureOf(const SourceSpec& source) const;
    /// Whether a decoder on show has yet to give its first frame.
    bool isStarting() const { return isStarting_; }
    /// In the last frame.
    const ClipDecoding& decoding() const { return decoding_; }

private:
    struct Player {
        Revision revision = 0;
        std::unique_ptr<VideoStream> stream{};  ///< Null between its turns.
        HardwareUse hardware{};                 ///< As its stream last said.
        PlayerClock clock{};
        ClipColors colors = ClipColors::Auto;
        int idleFrames = 0;
        bool wasInFull = false;
        bool wasPutOff = false;      ///< It had a new frame, but this frame of the show had uploaded enough.
        std::int64_t openedAt = -1;  ///< The frame of the show in which it last got a decoder.

        std::weak_ptr<const VideoFrame> shown{};
        std::optional<double> shownTime{};  ///< Unset while `picture` is not to be shown.
        ClipColors shownColors = ClipColors::Auto;
        std::optional<PlaneTextures> planes{};
        std::shared_ptr<PictureTexture> picture{};
        std::shared_ptr<const PictureTexture> standIn{};  ///< The start of its run, until its decoder gives a frame.

        const PictureTexture* showing() const { return shownTime ? picture.get() : standIn.get(); }
    };
    struct Moment {
        Use use;  ///< The first of its uses, with the highest importance of any.
        const PictureTexture* firstFrame = nullptr;
        std::size_t file = 0;  ///< The same number for all the moments of one source.
        std::vector<PortalTextures::Share*> shares{};
        Player* player = nullptr;
        ClipGrant grant{};
    };

    static std::vector<Moment> momentsOf(const std::vector<Use>& uses);
    static double secondsApart(const Player& player, const Use& use);
    Player* nearestFreePlayer(const Moment& moment, double withinSeconds);
    void grant(std::vector<Moment>& moments, const ClipBudget& budget, bool wait);
    void place(Moment& moment, bool isOverBudget);
    void startRun(const Moment& moment);
    void giveTurns(const std::vector<Moment>& moments);
    void open(const Moment& moment);
    void fetchFrame(const Moment& moment, bool wait);
    void show(const Moment& moment, const std::shared_ptr<const VideoFrame>& frame, bool isSmall);
    static const PictureTexture* pictureFor(const Moment& moment, const std::vector<Moment>& moments);
    void noteDecoding(const std::vector<Moment>& moments);
    void closeIdlePlayers();

    const SourceProvider& provider_;
    ClipStarts& atHand_;
    Log& log_;
    ClipPainter painter_;
    std::map<SourceSpec, std::list<Player>> players_;
    std::int64_t frame_ = 0;
    std::size_t uploaded_ = 0;         ///< Bytes, in this frame.
    std::vector<SourceSpec> stopped_;  ///< In this frame.
    bool isStarting_ = false;
    ClipDecoding decoding_;
    StreamCloser closer_;
};

}  // namespace pvj

#pragma once

#include "show/look/running_parts.hpp"

namespace pvj {

/// A picture or clip that is shown clean over the whole mix.
class FullClip {
public:
    struct State {
        PictureTrack::State track{};
        double presence = 0;  ///< From 0 to 1, as it fades in and out.
        bool isOn = false;    ///< False while it fades out.
        double fadeSeconds = 0;
        bool operator==(const State&) const = default;
    };

    explicit FullClip(const State& state);
    State capture() const;

    /// The clip must be ready to draw. It crosses over from one that is on.
    void start(const LaunchedClip& clip, double fadeSeconds);
    void stop(double fadeSeconds);
    /// Null unless it is on.
    const LaunchedClip* playing() const { return isOn_ ? track_.launched() : nullptr; }

    /// Moves it on, and returns its portals. With `isFrozen` it stands on its frame.
    std::vector<Portal> advance(const LookFrame& frame, const Set& set, PictureFit fit, bool isFrozen);

private:
    PictureTrack track_;
    double presence_ = 0;
    bool isOn_ = false;
    double fadeSeconds_ = 0;
    PlaylistDescription noPlaylist_;
};

}  // namespace pvj

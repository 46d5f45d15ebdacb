#pragma once

#include "picture/mask_outline.hpp"
#include "picture/picture_colors.hpp"
#include "picture/shader_source.hpp"
#include "picture/source_spec.hpp"

namespace pvj {

struct PictureStatus {
    /// `Closed` is for a camera or another live source that nothing on show needs. It is neither waited for nor
    /// skipped. Takes hold these by number, so a new one goes at the end.
    enum class State { Loading, Ready, Broken, Closed };
    State state = State::Loading;
    // These are known once it is ready.
    double aspect = 1;
    double duration = 0;      ///< Of a clip, in seconds. 0 for a still or a camera.
    MaskOpenings openings{};  ///< Of a mask.
    bool listens = false;     ///< Of a shader: it has an input for sound.
    ShaderVersion shader{};   ///< Of a shader: the version that runs.

    PictureColors colors{};  ///< Only for `Need::Colors`.

    bool isReady() const { return state == State::Ready; }
};

/// What the show sees of pictures. It asks, in every frame, for all that it needs now or soon. A picture that is not
/// asked for may be dropped. Only the thread that owns the show calls it, and no call waits in a live show.
class PictureLoader {
public:
    /// A file is loaded for any of these. A live source is opened, and kept open, only for `Now`. With `Colors` the
    /// picture is not going to be drawn, and the status has its colours.
    enum class Need { Now, Soon, Colors };

    virtual ~PictureLoader() = default;
    virtual PictureStatus request(const SourceSpec& source, Need need) = 0;
};

/// For a part of the show that is hidden. Its files stay loaded, so that it can appear at once, but it opens no camera.
class HiddenPartLoader : public PictureLoader {
public:
    explicit HiddenPartLoader(PictureLoader& inner) : inner_(inner) {}

    PictureStatus request(const SourceSpec& source, Need need) override {
        return inner_.request(source, source.isLive() ? Need::Soon : need);
    }

private:
    PictureLoader& inner_;
};

/// Says that every picture is there. It lets a show be planned without reading a file.
class AlwaysReadyLoader : public PictureLoader {
public:
    PictureStatus request(const SourceSpec& /*source*/, Need /*need*/) override {
        return {.state = PictureStatus::State::Ready};
    }
};

}  // namespace pvj

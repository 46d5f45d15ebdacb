#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/math.hpp"
#include "picture/video.hpp"

namespace pvj {

/// 8-bit RGBA, top row first.
struct Image {
    Size size;
    std::vector<std::uint8_t> pixels;
};

void flipRows(Image& image);
/// From premultiplied to straight alpha, as picture files have it.
void unpremultiply(Image& image);

/// Premultiplied, with its whole chain of mipmaps.
struct Picture {
    std::vector<Image> levels;
    double aspect = 1;
    double duration = 0;  ///< Of the clip whose first frame this is: 0 for a still, infinite for a camera.
    bool opaque = true;
    bool reduced = false;  ///< The file has more pixels than this.
};

/// Premultiplies straight-alpha pixels and builds the mipmaps, so that the frame thread only has to copy.
Picture preparePicture(Image straight);

/// Files to pixels. Called from worker threads, several at once.
class PictureSource {
public:
    virtual ~PictureSource() = default;
    /// Upright, sRGB, with about `maxPixels` pixels at most. Throws Failure with the cause.
    virtual Picture decode(const std::string& path, std::size_t maxPixels) const = 0;
    /// The aspect, from the file's header alone. Throws Failure with the cause.
    virtual double probe(const std::string& path) const = 0;
    /// Differs once `decode` would give another picture. 0 if that cannot be told.
    virtual Revision revision(const std::string& /*path*/) const { return 0; }
    /// For what decoded with a duration: starts playing it at `seconds`. Returns at once.
    virtual std::unique_ptr<VideoStream> play(const std::string& /*path*/, double /*seconds*/) const { return nullptr; }
};

using PictureId = std::uint32_t;

struct PictureStatus {
    enum class State { Loading, Ready, Broken };
    State state = State::Loading;
    PictureId id = 0;
    double aspect = 1;
};

/// What the show sees of pictures. It asks, every frame, for all that it needs now or soon. Frame thread only.
class PictureLoader {
public:
    enum class Need { Now, Soon };
    virtual ~PictureLoader() = default;
    virtual PictureStatus request(const std::string& path, Need need) = 0;
};

}  // namespace pvj

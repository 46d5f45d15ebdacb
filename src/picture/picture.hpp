#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "picture/clip_load.hpp"
#include "picture/mask_outline.hpp"
#include "picture/picture_colors.hpp"
#include "picture/video_frame.hpp"

namespace pvj {

/// 8-bit RGBA, top row first.
struct Image {
    Size size;
    std::vector<std::uint8_t> pixels;
};

void flipRows(Image& image);
/// From premultiplied to straight alpha, as picture files have it.
void unpremultiply(Image& image);

/// A still, or the first frame of what moves.
struct Picture {
    /// Only the GPU can turn a video frame into colours.
    struct FirstFrame {
        std::shared_ptr<const VideoFrame> frame;
        Size size;  ///< Of the texture to make, upright.
    };

    std::vector<Image> levels;             ///< Upright, sRGB and premultiplied: the whole chain of mipmaps.
    std::optional<FirstFrame> firstFrame;  ///< In place of the levels.
    /// Set for a mask. It has one level, whose pixels are no colours: each is one float, the distance to the outline.
    std::shared_ptr<const MaskOutline> mask;
    double aspect = 1;
    double duration = 0;  ///< Of the clip whose first frame this is, in seconds. 0 for a still or a camera.
    ClipLoad load;
    std::optional<double> brightness;  ///< Of a still; see brightness.hpp.
    PictureColors colors;              ///< `colorsOf` finds them, on the worker that decodes it.
    bool opaque = true;
    bool isForShader = false;        ///< The levels have straight alpha instead, and their bottom rows first.
    bool reduced = false;            ///< The file has more pixels than this.
    bool isDrawing = false;          ///< Its edges are meant to be sharp at any size.
    std::vector<std::string> flaws;  ///< What is wrong in it, in words for the performer.
};

/// Premultiplies straight-alpha pixels and builds the mipmaps, so that the engine's thread only has to copy. A shader
/// gets the colours as they are, since its pictures may be data, in which alpha is just a fourth number.
Picture preparePicture(Image straight, bool isForShader = false);

}  // namespace pvj

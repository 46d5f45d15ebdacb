#pragma once

#include <array>
#include <optional>

#include "gl/objects.hpp"

namespace pvj::gl {

/// A target that a driver treats as it does a window, which keeps blue first and has a depth buffer whether or not that
/// is used. Making one binds it.
class WindowStandIn {
public:
    explicit WindowStandIn(Size size);
    const RenderTarget& target() const { return target_; }

private:
    RenderTarget target_;
    Object<ObjectKind::Texture> depth_;
};

/// What a driver may build into a program's machine code: the formats of its target and textures, their filters, and
/// the blending. Drivers make that code at the first draw with each setup, which takes llvmpipe a tenth of a second.
/// A setup names no GL object, so another thread can make that first draw, and leave the code in the driver's cache.
class DrawSetup {
public:
    /// That of a draw made now. It asks the driver many questions, so it is not for every frame.
    static DrawSetup current();

    /// Draws with the program in use, with textures and a target of a few pixels. For a context that draws nothing
    /// else.
    void rehearse() const;

    bool operator==(const DrawSetup&) const = default;

private:
    struct Unit {
        GLint format = 0;  ///< 0 if it holds no texture.
        GLint minFilter = 0;
        GLint wrapping = 0;
        bool hasMipmaps = false;
        bool widthIsPowerOfTwo = false;
        bool heightIsPowerOfTwo = false;
        bool operator==(const Unit&) const = default;
    };
    struct Blending {
        GLint sourceColor = 0, targetColor = 0, sourceAlpha = 0, targetAlpha = 0;
        bool operator==(const Blending&) const = default;
    };

    static Unit describeUnit(unsigned index);
    static Texture makeStandIn(const Unit& unit);

    std::array<Unit, 8> units_{};
    GLint targetFormat_ = 0;  ///< 0 for the window.
    std::optional<Blending> blending_;
};

}  // namespace pvj::gl

#pragma once

#include "render/portal/portal_shape.hpp"
#include "render/program_cache.hpp"

namespace pvj {

/// The texture units of portal.frag. The pictures have the first ones.
namespace portal_unit {
inline constexpr int kNoise = kMaxMixedPictures, kScene = kNoise + 1, kMask = kNoise + 2, kLights = kNoise + 3;
}

/// One compiled form of portal.frag, whose head explains these. The enums' values are those of its defines.
struct PortalVariant {
    enum class Behind { Blended, Background, Scene };
    enum class Pictures { Plain, Graded, Mixed };

    TileContent content = TileContent::Rim;
    Pictures pictures = Pictures::Plain;
    Behind behind = Behind::Blended;
    bool isStyled = false;
    WindowOutline::Form outline = WindowOutline::Form::Box;
    bool hasExactNoise = false;

    auto operator<=>(const PortalVariant&) const = default;  // NOLINT(modernize-use-nullptr): the compiler's own 0
};

/// Every variant of portal.frag.
class PortalPrograms {
public:
    /// Compiles them all now, so that none is compiled in mid-show. Throws Failure.
    explicit PortalPrograms(ProgramCache& programs);

    /// The cheapest that can do what `needs` asks for.
    const CachedProgram& programFor(const PortalVariant& needs) const;
    /// How many of the pictures' texture units that program reads.
    static std::size_t picturesRead(const PortalVariant& needs);

private:
    std::map<PortalVariant, const CachedProgram*> programs_;
};

}  // namespace pvj

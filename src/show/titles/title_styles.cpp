#include "show/titles/title_styles.hpp"

#include <cmath>

#include "show/layers/anchor.hpp"
#include "show/layers/passage.hpp"

namespace pvj {
namespace {

/// No layer can have this name.
constexpr std::string_view kTitleLayer = "/title";
constexpr Color kTitleWhite{1, 1, 1, 1}, kTitleBlack{0, 0, 0, 1}, kTitleFire{1, 0.45, 0.1, 1};

/// Quick at first, and then slow.
double easedOut(double share) {
    return 1 - std::pow(1 - saturate(share), 3);
}

/// Builds the portals of one title for one frame. Lengths are in half heights of the output.
class TitleDrawing {
public:
    TitleDrawing(const TitleDescription& title, const TitleMoment& moment, double outputAspect, PictureLoader& loader)
        : title_(title),
          moment_(moment),
          aspect_(outputAspect),
          shortSide_(std::min(outputAspect, 1.0)),
          loader_(loader),
          presence_(easedOut(moment.entered) * (1 - smoothstep(0, 1, moment.left))) {}

    std::optional<std::vector<Portal>> draw() {
        switch (title_.style) {
            case TitleStyle::Plain: drawCentred(Lettering::Shaded); break;
            case TitleStyle::Outline: isLogo() ? drawLogoOutline() : drawCentred(Lettering::Hollow); break;
            case TitleStyle::LowerThird: drawLowerThird(); break;
            case TitleStyle::Burn: drawBurning(); break;
            case TitleStyle::FlyThrough: drawFlight(); break;
        }
        if (isLoading_) return std::nullopt;
        if (isBroken_) return std::vector<Portal>{};
        std::erase_if(portals_,
                      [](const Portal& portal) { return portal.values["opacity"] <= 0 || portal.halfHeight <= 0; });
        return std::move(portals_);
    }

private:
    bool isLogo() const { return !title_.image.empty(); }

    PictureStatus ask(const SourceSpec& source) {
        PictureStatus status = loader_.request(source, PictureLoader::Need::Now);
        isLoading_ = isLoading_ || status.state == PictureStatus::State::Loading;
        isBroken_ = isBroken_ || status.state == PictureStatus::State::Broken;
        return status;
    }

    /// The logo, or the words in lines of about that many times the letters' size on a canvas of 16:9.
    SourceSpec wordsOrLogo(Lettering lettering, double lineEms) const {
        if (isLogo()) return SourceSpec::fromPath(title_.image);
        SourceSpec source = SourceSpec::ofText(title_.text, title_.font);
        source.lettering = lettering;
        source.lineEms = static_cast<int>(std::lround(lineEms * std::clamp(std::sqrt(aspect_ * 9 / 16), 0.5, 2.0)));
        return source;
    }

    SourceSpec outlineOfTitle() const {
        SourceSpec source = wordsOrLogo(Lettering::Plain, 10);
        source.isMask = true;
        return source;
    }

    /// The half height at which a picture of that aspect fits into those shares of the canvas.
    double fitted(double pictureAspect, double shareOfWidth, double shareOfHeight) const {
        return std::min(shareOfWidth * aspect_ / pictureAspect, shareOfHeight);
    }

    Portal& add(const SourceSpec& source, double pictureAspect, double halfHeight, Color color, double opacity) {
        Portal& portal = portals_.emplace_back(Portal{.values = LayerValues::cleanOverlay(),
                                                      .time = moment_.beats / 2,
                                                      .halfHeight = halfHeight,
                                                      .pictures = {{.source = source, .weight = 1, .clipSeconds = 0}},
                                                      .layer = std::string(kTitleLayer)});
        portal.values["aspect"] = pictureAspect;
        portal.values["opacity"] = opacity;
        portal.values.setRow(LayerKey("text_color").index, color);
        return portal;
    }

    /// An area of one colour, with those half sides.
    Portal& addBlock(Point halfSides, Color color, double opacity) {
        ask(SourceSpec::block());
        const double blockAspect = halfSides.x / halfSides.y;
        Portal& portal = add(SourceSpec::block(), blockAspect, halfSides.y, color, opacity);
        // A text is shown whole, and the block is square.
        portal.values["zoom"] = 2 * std::max(blockAspect, 1 / blockAspect);
        return portal;
    }

    /// Darkens the whole canvas, for a title that has no ground of its own.
    void dimLook(double share) { addBlock({aspect_, 1}, kTitleBlack, share * presence_); }

    /// Makes the portal a window in the shape of the title, with a line of light along its edge.
    static void cutToTitle(Portal& portal, const SourceSpec& mask, Color light, double glow) {
        portal.mask = mask;
        portal.values["shape"] = static_cast<double>(WindowShape::Mask);
        portal.values["inner_fade"] = portal.values["outer_fade"] = 0;
        portal.values["glow"] = glow;
        portal.values.setRow(LayerKey("glow_color").index, light);
    }

    /// Bright just after each beat.
    double pulse() const { return std::pow(1 - wrap(moment_.beats, 1), 3); }

    // It settles from a little larger, and drifts on towards the audience as it leaves.
    void drawCentred(Lettering lettering) {
        const SourceSpec source = wordsOrLogo(lettering, 11);
        const double pictureAspect = ask(source).aspect;
        const bool isHollow = lettering == Lettering::Hollow;
        const double rest = isLogo() ? fitted(pictureAspect, 0.62, 0.5)
                                     : fitted(pictureAspect, isHollow ? 0.96 : 0.9, isHollow ? 0.75 : 0.62);
        const double halfHeight = rest * (1 + 0.06 * (1 - easedOut(moment_.entered)) + 0.04 * moment_.left);
        if (isLogo() || isHollow) dimLook(isLogo() ? 0.55 : 0.35);
        add(source, pictureAspect, halfHeight, title_.color.value_or(kTitleWhite), presence_);
    }

    void drawLogoOutline() {
        const SourceSpec mask = outlineOfTitle();
        const double maskAspect = std::max(ask(mask).openings.aspect, 0.01);
        dimLook(0.45);
        Portal& logo = addBlock({aspect_, 1}, kTitleBlack, presence_);
        cutToTitle(logo, mask, title_.color.value_or(kTitleWhite), 1.2);
        logo.values["size"] = sizeOfMask(maskAspect, fitted(maskAspect, 0.7, 0.55), aspect_);
        logo.values["wobble"] = 0;
        logo.values["glow_width"] = 0.003 * shortSide_;
    }

    // A coloured bar stands at the left margin. A dark plate opens from it, and then the name appears on the plate.
    void drawLowerThird() {
        const SourceSpec source = wordsOrLogo(Lettering::Plain, 22);
        const double pictureAspect = ask(source).aspect;
        const double margin = anchorMargin(aspect_);
        const double padding = 0.045 * shortSide_;
        const double barWidth = 0.03 * shortSide_;
        const double widest = (aspect_ - margin - 2 * padding - barWidth) / pictureAspect;
        // Words that have broken into more lines need a higher plate for letters of the same size.
        const bool hasManyLines = title_.text.find('\n') != std::string::npos ||
                                  title_.text.size() > 2 * static_cast<std::size_t>(source.lineEms);
        const double halfHeight = std::min(widest, (isLogo() || hasManyLines ? 0.18 : 0.125) * std::sqrt(shortSide_));
        const Point plate{halfHeight * pictureAspect + 2 * padding, halfHeight + padding};
        const double left = -aspect_ + margin;
        const double middle = -1 + 1.6 * margin + plate.y;

        const double opened = std::max(easedOut(moment_.entered) * (1 - smoothstep(0.3, 1, moment_.left)), 1e-3);
        const auto place = [middle](Portal& portal, double x) {
            portal.centerX = x;
            portal.centerY = middle;
        };
        place(addBlock({plate.x * opened, plate.y}, kTitleBlack, 0.85 * smoothstep(0, 0.1, opened)),
              left + barWidth + plate.x * opened);
        place(addBlock({barWidth / 2, plate.y}, title_.color.value_or(kTitleFire), smoothstep(0, 0.2, opened)),
              left + barWidth / 2);
        const double shown = smoothstep(0.4, 1, moment_.entered) * (1 - smoothstep(0, 0.4, moment_.left));
        place(add(source, pictureAspect, halfHeight, kTitleWhite, shown),
              left + barWidth + plate.x - padding * (1 - shown));
    }

    // The letters form out of torn, burning scraps, flare on each beat, and tear apart again.
    void drawBurning() {
        const SourceSpec mask = outlineOfTitle();
        const double maskAspect = std::max(ask(mask).openings.aspect, 0.01);
        const double halfHeight = fitted(maskAspect, 0.84, 0.55);
        dimLook(0.65);

        // The portal is as high as the canvas, so that its tears and its glow have one size for any name.
        const double torn = 1 - presence_;
        const Color glowing = mix(Color{1, 0.96, 0.88, 1}, title_.color.value_or(kTitleFire), smoothstep(0, 0.5, torn));
        Portal& letters = addBlock({aspect_, 1}, glowing, smoothstep(0, 0.5, presence_));
        cutToTitle(letters, mask, title_.color.value_or(kTitleFire), 1.3 + 0.7 * pulse() + torn);
        letters.values["size"] = sizeOfMask(maskAspect, halfHeight, aspect_);
        letters.values["wobble"] = 0.1 * letterSize(halfHeight, maskAspect) + 0.5 * torn * torn;
        letters.values["noise_scale"] = 6;
        letters.values["glow_width"] = 0.013 * letterSize(halfHeight, maskAspect);
        letters.time *= 2;
    }

    // The title is cut out of a dark wall, and the look is seen through it. It comes in from far, and leaves as the
    // camera flies through its widest opening.
    void drawFlight() {
        const SourceSpec mask = outlineOfTitle();
        const MaskOpenings openings = ask(mask).openings;
        const double maskAspect = std::max(openings.aspect, 0.01);
        const double halfHeight = fitted(maskAspect, 0.86, 0.6);
        // The wall has the half height 1 when the camera is at rest, and still covers the canvas from farther off.
        constexpr double kWallSize = 1.5;
        const double size = sizeOfMask(maskAspect, halfHeight / kWallSize, aspect_);

        Portal& wall = addBlock({aspect_, 1}, {0.02, 0.02, 0.03, 1}, 1);
        cutToTitle(wall, mask, title_.color.value_or(kTitleFire), 1.1 + 0.5 * pulse());
        LayerValues values = wall.values;
        values["invert"] = 1;
        values["scale"] = kWallSize;
        values["size"] = size;
        values["wobble"] = 0.015 * letterSize(halfHeight, maskAspect);
        values["noise_scale"] = 6;
        values["glow_width"] = 0.008 * letterSize(halfHeight, maskAspect);
        values["opacity"] = 0.94 * easedOut(moment_.entered);

        // The distance shrinks by the same factor in each moment, which looks like an even speed.
        const double goneAt = Passage(values, {}, openings).goneAt();
        const double distance =
            (1 + 0.25 * (1 - easedOut(moment_.entered))) * std::pow(goneAt, std::pow(moment_.left, 1.6));
        Portal flown = placePortal(values, {}, {.z = 1 - distance}, openings, wall.time);
        flown.pictures = wall.pictures;
        flown.layer = wall.layer;
        flown.mask = mask;
        wall = flown;

        // A veil in the letters keeps them readable over a dark look. It is gone before the flight reaches them.
        flown.values["invert"] = flown.values["glow"] = 0;
        flown.values["opacity"] *= 0.3 * (1 - smoothstep(0, 0.4, moment_.left));
        flown.values.setRow(LayerKey("text_color").index, kTitleWhite);
        portals_.insert(portals_.begin(), flown);
    }

    /// About half the height of one letter, to which tears and lines of light are fitted. The letters share the area.
    double letterSize(double halfHeight, double maskAspect) const {
        const auto isStartOfLetter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; };
        const double letters = std::max(static_cast<double>(std::ranges::count_if(title_.text, isStartOfLetter)), 1.0);
        return std::min(halfHeight * std::sqrt(1.5 * maskAspect / letters), 0.25 * shortSide_);
    }

    /// The `size` at which a mask has that half height, in a portal of that aspect and of the half height 1.
    static double sizeOfMask(double maskAspect, double halfHeight, double portalAspect) {
        return halfHeight * std::max(maskAspect / portalAspect, 1.0);
    }

    const TitleDescription& title_;
    TitleMoment moment_;
    double aspect_ = 1, shortSide_ = 1;
    PictureLoader& loader_;
    double presence_ = 1;
    std::vector<Portal> portals_;
    bool isLoading_ = false, isBroken_ = false;
};

}  // namespace

double entryLength(TitleStyle style) {
    return style == TitleStyle::Burn || style == TitleStyle::FlyThrough ? 2 : 1;
}

double exitLength(TitleStyle style) {
    return style == TitleStyle::FlyThrough ? 4 : entryLength(style);
}

std::optional<std::vector<Portal>> titlePortals(const TitleDescription& title, const TitleMoment& moment,
                                                double outputAspect, PictureLoader& loader) {
    return TitleDrawing(title, moment, outputAspect, loader).draw();
}

}  // namespace pvj

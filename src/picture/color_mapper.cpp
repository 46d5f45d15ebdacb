#include "picture/color_mapper.hpp"

namespace pvj {
namespace {

constexpr std::size_t kTopCode = 65535;
/// Fine enough that the darkest steps of sRGB are all reached.
constexpr std::size_t kLightSteps = 16383;
/// ITU-R BT.2408 puts white paper and titles here.
constexpr double kWhiteNits = 203;

/// As on a display of 1,000 nits.
double hlgNits(double coded) {
    const double scene =
        coded < 0.5 ? coded * coded / 3 : (std::exp((coded - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return 1000 * std::pow(scene, 1.2);
}

double pqNits(double coded) {
    const double root = std::pow(coded, 1 / 78.84375);
    return 10000 * std::pow(std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125);
}

double lightOfCoded(double coded, ColorCoding::Transfer transfer) {
    switch (transfer) {
        case ColorCoding::Transfer::Linear: return coded;
        case ColorCoding::Transfer::Hlg: return hlgNits(coded) / kWhiteNits;
        case ColorCoding::Transfer::Pq: return pqNits(coded) / kWhiteNits;
        default: return coded < 0.04045 ? coded / 12.92 : std::pow((coded + 0.055) / 1.055, 2.4);
    }
}

/// Light up to the knee stays as it is. All that is brighter shares the rest, and keeps its hue.
float rollOffGain(float brightestChannel) {
    constexpr float kKnee = 0.9F;
    if (brightestChannel <= kKnee) return 1;
    const float over = (brightestChannel - kKnee) / (1 - kKnee);
    return (kKnee + (1 - kKnee) * over / (1 + over)) / brightestChannel;
}

}  // namespace

ColorMapper::ColorMapper(const ColorCoding& color)
    : lightOfCode_(kTopCode + 1),
      srgbOfLight_(kLightSteps + 1),
      gamut_(toSrgbPrimaries(color.primaries)),
      isHdr_(color.isHdr()) {
    // In 8 bits, a limited range goes from 16 to 235.
    const double step = color.bits > 8 ? 256 : 257;
    const double black = color.fullRange ? 0 : 16 * step;
    const double white = color.fullRange ? kTopCode : 235 * step;
    for (std::size_t code = 0; code <= kTopCode; ++code) {
        const double coded = saturate((static_cast<double>(code) - black) / (white - black));
        lightOfCode_[code] = static_cast<float>(lightOfCoded(coded, color.transfer));
    }
    for (std::size_t index = 0; index <= kLightSteps; ++index) {
        const double light = static_cast<double>(index) / kLightSteps;
        const double srgb = light < 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
        srgbOfLight_[index] = static_cast<std::uint8_t>(std::lround(255 * srgb));
    }
}

void ColorMapper::map(const std::uint16_t* coded, int channels, std::size_t pixels, std::uint8_t* shown) const {
    const bool isGrey = channels < 3;
    const bool hasAlpha = channels == 2 || channels > 3;
    for (std::size_t pixel = 0; pixel < pixels; ++pixel, coded += channels, shown += 4) {
        const float red = lightOfCode_[coded[0]];
        const float green = isGrey ? red : lightOfCode_[coded[1]];
        const float blue = isGrey ? red : lightOfCode_[coded[2]];
        std::array<float, 3> light{};
        for (std::size_t row = 0; row < 3; ++row)
            light[row] = std::max(gamut_[row] * red + gamut_[3 + row] * green + gamut_[6 + row] * blue, 0.0F);
        const float gain = isHdr_ ? rollOffGain(std::max({light[0], light[1], light[2]})) : 1;
        for (std::size_t row = 0; row < 3; ++row)
            shown[row] = srgbOfLight_[static_cast<std::size_t>(std::min(light[row] * gain, 1.0F) * kLightSteps)];
        shown[3] = hasAlpha ? static_cast<std::uint8_t>(coded[isGrey ? 1 : 3] >> 8U) : 255;
    }
}

}  // namespace pvj

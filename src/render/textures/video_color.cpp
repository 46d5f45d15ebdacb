#include "render/textures/video_color.hpp"

#include "picture/gamuts.hpp"

namespace pvj {
namespace {

// clang-format off
constexpr ColorMatrix kFromGbr{0, 1, 0,   0, 0, 1,   1, 0, 0};
constexpr ColorMatrix kFromYCgCo{1, 1, 1,   -1, 1, -1,   1, 0, -1};
/// ICtCp gives the responses of the eye's three cones, which become RGB only in linear light (ITU-R BT.2100).
constexpr ColorMatrix kConesFromPqIctcp{1, 1, 1,   0.008609F, -0.008609F, 0.560031F,   0.111030F, -0.111030F, -0.320627F};
constexpr ColorMatrix kConesFromHlgIctcp{1, 1, 1,   0.015719F, -0.015719F, 1.021271F,   0.209581F, -0.209581F, -0.605274F};

/// It acts on linear light, and gives the primaries of sRGB.
constexpr ColorMatrix kFromCones{6.17353F, -1.32403F, -0.01160F,   -5.32090F, 2.56027F, -0.26492F,   0.14735F, -0.23624F, 1.27653F};
// clang-format on

/// U and V are the scaled differences of blue and red from luma. Green is what is left of luma.
ColorMatrix fromWeightedYuv(LumaWeights weights) {
    const double green = 1 - weights.red - weights.blue;
    const auto blueFromU = static_cast<float>(2 * (1 - weights.blue));
    const auto redFromV = static_cast<float>(2 * (1 - weights.red));
    const auto greenFromU = static_cast<float>(-blueFromU * weights.blue / green);
    const auto greenFromV = static_cast<float>(-redFromV * weights.red / green);
    return {1, 1, 1, 0, greenFromU, blueFromU, redFromV, greenFromV, 0};
}

ColorMatrix matrixOf(const ColorCoding& color, LumaWeights guess) {
    switch (color.matrix) {
        case ColorCoding::Matrix::Weighted: return fromWeightedYuv(color.weights.value_or(guess));
        case ColorCoding::Matrix::YCgCo: return kFromYCgCo;
        case ColorCoding::Matrix::Gbr: return kFromGbr;
        case ColorCoding::Matrix::Ictcp:
            return color.transfer == ColorCoding::Transfer::Hlg ? kConesFromHlgIctcp : kConesFromPqIctcp;
        default: return kUnchangedColors;
    }
}

ColorMatrix gamutOf(const ColorCoding& color) {
    return color.matrix == ColorCoding::Matrix::Ictcp ? kFromCones : toSrgbPrimaries(color.primaries);
}

/// In 8 bits, limited range has luma from 16 to 235 and chroma from 16 to 240. Each further bit doubles these.
void setRanges(const gl::Program& program, const ColorCoding& color) {
    const double stored = std::ldexp(color.bits > 8 ? 65535 : 255, -color.spareLowBits);
    const double step = 1 << (color.bits - 8);
    const double top = 256 * step - 1;
    const double luma = color.fullRange ? top : 219 * step;
    const double black = color.fullRange ? 0 : 16 * step;
    const bool isGbr = color.matrix == ColorCoding::Matrix::Gbr;
    const bool chromaIsAsLuma = color.fullRange || isGbr || color.matrix == ColorCoding::Matrix::YCgCo;
    const double chroma = chromaIsAsLuma ? luma : 224 * step;
    const double chromaZero = isGbr ? black : 128 * step;
    program.set("uGain", {stored / luma, stored / chroma, stored / chroma, stored / top});
    program.set("uOffset", {-black / luma, -chromaZero / chroma, -chromaZero / chroma, 0});
}

}  // namespace

bool needsLinearLight(const ColorCoding& color) {
    return color.transfer != ColorCoding::Transfer::Standard || gamutOf(color) != kUnchangedColors ||
           color.matrix == ColorCoding::Matrix::ConstantLuminance;
}

void setColorCoding(const gl::Program& program, const ColorCoding& color, LumaWeights guess) {
    setRanges(program, color);
    program.setMat3("uMatrix", matrixOf(color, guess));
    program.setMat3("uGamut", gamutOf(color));
    program.setInt("uTransfer", static_cast<int>(color.transfer));
    program.setInt("uConstantLuminance", color.matrix == ColorCoding::Matrix::ConstantLuminance ? 1 : 0);
}

}  // namespace pvj

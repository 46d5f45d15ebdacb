#include "media/clips/heavy_clip.hpp"

#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "media/clips/conversion_command.hpp"
#include "media/ffmpeg.hpp"

namespace pvj {
namespace {

/// In pixels a second of 8-bit H.264. 1080p60 is 124 million, and 4K at 24 frames a second 199 million.
constexpr double kHeavyPixelRate = 190e6;

/// Roughly the work for one pixel, as a multiple of H.264's.
double decodingCost(const ClipFacts& facts, const VideoFrame& first) {
    constexpr double kCostOfUnpacking = 0.25;
    if (isCompressed(first.planes.front().format)) return kCostOfUnpacking;
    const std::map<std::string_view, double> costs{
        {"hevc", 1.6}, {"vp9", 1.3}, {"av1", 1.6},     {"prores", 1.5}, {"png", 4},          {"apng", 4},   {"webp", 4},
        {"gif", 2},    {"ffv1", 6},  {"jpeg2000", 10}, {"dxv", 0.5},    {"mpeg2video", 0.6}, {"jpegxl", 20}};
    const auto found = costs.find(facts.codec);
    const double depth = first.color.bits > 8 ? 1.25 : 1;
    return (found != costs.end() ? found->second : 1) * depth * (facts.isInterlaced ? 2 : 1) *
           (facts.hasSideAlpha ? 2 : 1);
}

/// FFmpeg turns a frame upright before any filter sees it.
std::string cropFilter(PixelBox box, Size stored, Orientation orientation) {
    if (orientation.swapsAxes) {
        box = {.left = box.top, .top = box.left, .size = {box.size.height, box.size.width}};
        stored = {stored.height, stored.width};
    }
    if (orientation.mirrorsX) box.left = stored.width - box.size.width - box.left;
    if (orientation.mirrorsY) box.top = stored.height - box.size.height - box.top;
    return fmt::format("crop={}:{}:{}:{}", box.size.width, box.size.height, box.left, box.top);
}

/// FFmpeg's filters for what portalvj would have done while playing, since Hap has no tags.
std::string filtersFor(const ClipFacts& facts, const VideoFrame& first) {
    std::vector<std::string> filters;
    if (facts.isInterlaced) filters.emplace_back("bwdif");
    if (facts.crop && !av::kReadsCrops) filters.push_back(cropFilter(*facts.crop, facts.storedSize, first.orientation));
    if (first.color.isHdr()) {
        // zscale's approximate gamma differs from one processor to another.
        filters.emplace_back(
            "zscale=agamma=0:t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:param=0.9:desat=0,"
            "zscale=agamma=0:t=iec61966-2-1");
    }
    filters.emplace_back("scale=trunc(iw/4)*4:trunc(ih/4)*4");
    // Left to itself, FFmpeg takes an untagged clip of any size as BT.601.
    if (first.isUntagged() && first.color.usualWeights == kBt709Weights) filters.back() += ":in_color_matrix=bt709";
    return join(filters, ",");
}

/// The end of a sentence of advice.
std::string howToGetHap(const std::string& path, const ClipFacts& facts, const VideoFrame& first) {
    if (facts.codec == "webp" || facts.codec == "jpegxl") return "export it as Hap from the program that made it";
    std::string decoder;
    if (facts.hasSideAlpha) decoder = facts.codec == "vp8" ? "-c:v libvpx " : "-c:v libvpx-vp9 ";
    const std::string options =
        fmt::format("-vf '{}' -c:v hap -format {}", filtersFor(facts, first), first.opaque ? "hap_q" : "hap_alpha");
    return "Hap costs little: " + conversionCommand(path, decoder, options, "-hap.mov");
}

}  // namespace

ClipLoad loadOf(const ClipFacts& facts, const VideoFrame& first) {
    return {.pixelRate = static_cast<double>(first.size.area()) * facts.framesASecond * decodingCost(facts, first),
            .pixels = first.size.area(),
            .frameBytes = first.byteCount(),
            .isIntraOnly = facts.isIntraOnly,
            .suitsHardware = !facts.hardwareFormat.empty()};
}

std::string adviceIfHeavy(const std::string& path, const ClipFacts& facts, const VideoFrame& first) {
    if (isCompressed(first.planes.front().format) || loadOf(facts, first).pixelRate < kHeavyPixelRate) return "";
    return fmt::format("{} {} at {:.0f} frames a second will be heavy on stage; {}", toText(first.size), facts.codec,
                       facts.framesASecond, howToGetHap(path, facts, first));
}

std::string adviceForBackwards(const std::string& path, const ClipFacts& facts, const VideoFrame& frame) {
    return "its key frames are too far apart to play it backwards smoothly; " + howToGetHap(path, facts, frame);
}

}  // namespace pvj

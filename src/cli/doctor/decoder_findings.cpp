#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "cli/doctor/findings.hpp"
#include "media/clip_writer.hpp"
#include "media/hardware/hardware_decoders.hpp"

namespace pvj {
namespace {

/// Coloured stripes that move.
void writeTrialClip(const Path& file) {
    constexpr Size kSize{640, 360};
    constexpr std::size_t kFrames = 12;
    ClipWriter writer(file, {.size = kSize});
    for (std::size_t frame = 0; frame < kFrames; ++frame) {
        Image image{kSize, std::vector<std::uint8_t>(4 * kSize.area())};
        for (std::size_t index = 0; index < image.pixels.size(); ++index)
            image.pixels[index] = static_cast<std::uint8_t>((index / 4 + 3 * frame) * (1 + index % 4));
        writer.addFrame(std::move(image));
    }
    writer.finish();
}

}  // namespace

void examineDecoders(Findings& findings, const Venue& venue) {
    if (venue.decoder == ClipDecoder::Software) {
        findings.push_back({"Clips", "the processor decodes them, since the venue says `decoder: software`"});
        return;
    }
    const Path file = stateFolder() / "decoder-trial.mp4";
    try {
        std::filesystem::create_directories(file.parent_path());
        writeTrialClip(file);
        const std::string device = HardwareDecoders().open(SourceSpec::fromPath(file), "H.264")->hardwareUse().device;
        findings.push_back(
            {"Clips", fmt::format("the graphics card ({}) decodes them; its H.264 equals the processor's", device)});
    } catch (const std::exception& failure) {
        findings.push_back(
            {"Clips", fmt::format("the processor decodes them, not the graphics card: {}", failure.what())});
    }
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
}

}  // namespace pvj

#include "display/gpus.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

#include "base/text.hpp"

namespace pvj {
namespace {

/// Empty if the file is not there.
std::string firstWordIn(const Path& file) {
    std::string word;
    std::ifstream(file) >> word;
    return word;
}

/// The kernel does not say how fast a GPU is. A card's own memory tells it from a processor's GPU well enough, so this
/// is that memory in GiB, or a usual amount. A GPU without a fast driver has 0.
double strengthOf(const Gpu& gpu) {
    constexpr double kUsualCard = 6;
    constexpr double kGibibyte = 1U << 30U;
    if (gpu.driver == "amdgpu") return static_cast<double>(gpu.memoryBytes) / kGibibyte;
    const bool isInProcessor = gpu.address.starts_with("0000:00:");
    const bool isIntelCard = (gpu.driver == "i915" || gpu.driver == "xe") && !isInProcessor;
    return gpu.driver == "nvidia" || isIntelCard ? kUsualCard : 0;
}

/// Two GPUs of much the same strength are left as the machine has them.
bool isClearlyStronger(const Gpu& gpu, const Gpu& other) {
    constexpr double kLeastLead = 1.5;
    return strengthOf(gpu) >= strengthOf(other) + kLeastLead;
}

/// As a desktop names a GPU in DRI_PRIME.
std::string primeTagOf(const Gpu& gpu) {
    std::string tag = "pci-" + gpu.address;
    std::ranges::replace_if(
        tag, [](char letter) { return letter == ':' || letter == '.'; }, '_');
    return tag;
}

}  // namespace

std::vector<Gpu> gpusIn(const Path& pciDevices) {
    const std::map<std::string, std::string> makers{{"0x10de", "NVIDIA"}, {"0x1002", "AMD"}, {"0x8086", "Intel"}};
    constexpr std::string_view kDisplayClass = "0x03";
    std::vector<Gpu> gpus;
    std::error_code ignored;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(pciDevices, ignored)) {
        const Path& device = entry.path();
        if (!firstWordIn(device / "class").starts_with(kDisplayClass)) continue;
        const auto maker = makers.find(firstWordIn(device / "vendor"));
        if (maker == makers.end()) continue;
        const double memory = parseNumber(firstWordIn(device / "mem_info_vram_total")).value_or(0);
        gpus.push_back({.address = device.filename(),
                        .maker = maker->second,
                        .driver = std::filesystem::read_symlink(device / "driver", ignored).filename(),
                        .isDefault = firstWordIn(device / "boot_vga") == "1",
                        .memoryBytes = static_cast<std::uint64_t>(memory)});
    }
    std::ranges::sort(gpus, {}, &Gpu::address);
    return gpus;
}

std::optional<Gpu> strongerThanDefault(const std::vector<Gpu>& gpus) {
    const auto usual = std::ranges::find_if(gpus, &Gpu::isDefault);
    if (usual == gpus.end()) return std::nullopt;
    const Gpu strongest = std::ranges::max(gpus, {}, strengthOf);
    return isClearlyStronger(strongest, *usual) ? std::optional(strongest) : std::nullopt;
}

std::string offloadVariablesFor(const Gpu& gpu) {
    return gpu.driver == "nvidia" ? "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia" : "DRI_PRIME=1";
}

// A person writes DRI_PRIME=1, and that stands.
void refuseWeakerGpu(const std::vector<Gpu>& gpus) {
    const char* chosen = std::getenv("DRI_PRIME");
    const auto usual = std::ranges::find_if(gpus, &Gpu::isDefault);
    if (chosen == nullptr || usual == gpus.end()) return;
    const auto isChosenAndWeaker = [&](const Gpu& gpu) {
        return primeTagOf(gpu) == chosen && isClearlyStronger(*usual, gpu);
    };
    if (std::ranges::any_of(gpus, isChosenAndWeaker)) unsetenv("DRI_PRIME");
}

}  // namespace pvj

#include "display/gpus.hpp"

#include "cli/doctor/findings.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// A folder like the kernel's list of PCI devices.
struct PciFolder {
    void add(const std::string& address, const std::string& vendor, const std::string& driver, bool isDefault,
             const std::string& memory = "") const {
        std::filesystem::create_directory(folder.path / address);
        folder.write(address + "/class", driver == "snd_hda_intel" ? "0x040300\n" : "0x030000\n");
        folder.write(address + "/vendor", vendor + "\n");
        folder.write(address + "/boot_vga", isDefault ? "1\n" : "0\n");
        if (!memory.empty()) folder.write(address + "/mem_info_vram_total", memory + "\n");
        std::filesystem::create_symlink("../drivers/" + driver, folder.path / address / "driver");
    }
    std::string cures(const std::string& renderer, bool isOffloaded = false) const {
        std::string all;
        for (const Finding& finding : judgeGpus(gpusIn(folder.path), renderer, isOffloaded)) all += finding.cure;
        return all;
    }
    bool keepsChoice(const char* choice) const {
        setenv("DRI_PRIME", choice, 1);
        refuseWeakerGpu(gpusIn(folder.path));
        const bool isKept = std::getenv("DRI_PRIME") != nullptr;
        unsetenv("DRI_PRIME");
        return isKept;
    }

    Folder folder;
};

}  // namespace

TEST_CASE("the doctor names a hybrid laptop's idle card, with the command that uses it") {
    const PciFolder nvidia;
    nvidia.add("0000:00:02.0", "0x8086", "i915", true);
    nvidia.add("0000:00:1f.3", "0x8086", "snd_hda_intel", false);
    CHECK(judgeGpus(gpusIn(nvidia.folder.path), "Mesa Intel(R) Xe Graphics", false).empty());
    nvidia.add("0000:01:00.0", "0x10de", "nvidia", false);
    CHECK(contains(nvidia.cures("Mesa Intel(R) Xe Graphics"),
                   "`__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia portalvj play`"));
    CHECK(nvidia.cures("NVIDIA GeForce RTX 3060/PCIe/SSE2") == "");

    const PciFolder amd;
    amd.add("0000:03:00.0", "0x1002", "amdgpu", false, "8573157376");
    amd.add("0000:07:00.0", "0x1002", "amdgpu", true, "536870912");
    CHECK(contains(amd.cures("AMD Radeon Graphics"), "`DRI_PRIME=1 portalvj play`"));
    CHECK(amd.cures("AMD Radeon RX 6600M", true) == "");
    CHECK(amd.keepsChoice("pci-0000_03_00_0"));
}

TEST_CASE("a tower stays on its card, though the desktop picks the other GPU") {
    const PciFolder tower;
    tower.add("0000:01:00.0", "0x10de", "nvidia", true);
    tower.add("0000:0c:00.0", "0x1002", "amdgpu", false, "536870912");
    CHECK(tower.cures("NVIDIA GeForce RTX 3060/PCIe/SSE2") == "");
    CHECK_FALSE(tower.keepsChoice("pci-0000_0c_00_0"));
    CHECK(tower.keepsChoice("1"));
}

}  // namespace pvj::test

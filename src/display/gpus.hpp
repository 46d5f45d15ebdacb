#pragma once

#include <optional>

#include "base/files.hpp"

namespace pvj {

/// A graphics chip, as the kernel lists it.
struct Gpu {
    std::string address;     ///< On the PCI bus, such as 0000:01:00.0.
    std::string maker;       ///< NVIDIA, AMD or Intel.
    std::string driver;      ///< The kernel's. Empty if none is loaded.
    bool isDefault = false;  ///< The machine started on it, so programs draw with it unless they ask for another.
    std::uint64_t memoryBytes = 0;  ///< Only AMD's driver says.
};

/// In the order of their addresses.
std::vector<Gpu> gpusIn(const Path& pciDevices = "/sys/bus/pci/devices");
/// The card of a hybrid laptop: a GPU that is stronger than the default one.
std::optional<Gpu> strongerThanDefault(const std::vector<Gpu>& gpus);
/// The variables that make a program draw with that GPU, as they stand before a command.
std::string offloadVariablesFor(const Gpu& gpu);

/// The desktop file asks for the GPU that is not the default, which suits a hybrid laptop. In a tower whose monitors
/// are on the card, the desktop then picks the processor's weak GPU. This takes that choice back. It changes the
/// environment, so call it before any thread that reads that.
void refuseWeakerGpu(const std::vector<Gpu>& gpus);

}  // namespace pvj

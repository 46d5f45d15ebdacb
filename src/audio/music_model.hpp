#pragma once

#include <span>

namespace pvj {

/// The file music_model.bin, which is built into the program.
std::span<const unsigned char> musicModelBytes();

}  // namespace pvj

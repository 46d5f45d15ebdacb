#include "audio/music_model.hpp"

// The assembler takes the file as it is. A megabyte written out as numbers would be slow to compile.
asm(".pushsection .rodata\n"
    "kMusicModelStart: .incbin \"" PORTALVJ_MUSIC_MODEL
    "\"\n"
    "kMusicModelEnd: .balign 4\n"
    "kMusicModelSize: .int kMusicModelEnd - kMusicModelStart\n"
    ".popsection");

extern "C" const unsigned char kMusicModelStart[];  // NOLINT(modernize-avoid-c-arrays): its length is not known here.
extern "C" const unsigned kMusicModelSize;

namespace pvj {

std::span<const unsigned char> musicModelBytes() {
    return {kMusicModelStart, kMusicModelSize};
}

}  // namespace pvj

#pragma once

#include "media/stills/stills.hpp"

namespace pvj {

/// What a still has that libvips leaves out or gets wrong without a word, in words for the performer.
std::vector<std::string> stillFlaws(const std::string& path, StillFormat format);

}  // namespace pvj

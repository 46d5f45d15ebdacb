#include "live/supervision/protocol.hpp"

#include <fmt/core.h>

namespace pvj {

std::string supervision::tagOf(const SourceSpec& source) {
    return fmt::format("{}{:010x}", kTagStart, SourceHash()(source) >> 24U);
}

}  // namespace pvj

#include "live/supervision/protocol.hpp"

#include <fmt/core.h>

namespace pvj {

std::string supervision::tagOf(const SourceSpec& source) {
    return fmt::format("{}{:010x}", kTagStart, SourceHash()(source) >> 24U);
}

std::string supervision::tagOf(const SourceSpec& shader, std::uint64_t version) {
    return fmt::format("{}-{:x}", tagOf(shader), version);
}

}  // namespace pvj

#pragma once

#include <cstdint>
#include <span>

#include "base/diagnostics.hpp"

namespace pvj {

/// Takes bytes from the front of a frame's data, and throws Failure rather than pass its end.
class ByteReader {
public:
    using Bytes = std::span<const std::uint8_t>;

    explicit ByteReader(Bytes bytes) : rest_(bytes) {}

    Bytes take(std::size_t count) {
        if (count > rest_.size()) throw Failure("a frame is cut short");
        const Bytes taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    /// Unsigned, of 1 to 4 bytes, with the lowest first.
    std::uint32_t number(std::size_t byteCount) {
        const Bytes bytes = take(byteCount);
        std::uint32_t value = 0;
        for (std::size_t at = byteCount; at-- > 0;) value = (value << 8U) | bytes[at];
        return value;
    }

    Bytes rest() const { return rest_; }

private:
    Bytes rest_;
};

}  // namespace pvj

#include "media/clips/dxv_frame.hpp"

#include <cstring>

#include "media/clips/byte_reader.hpp"

namespace pvj {
namespace {

constexpr std::size_t kDxvHeaderBytes = 12;
constexpr std::size_t kDxvBlockBytes = 16;
constexpr unsigned kDxv2HasAlpha = 0x40;
constexpr unsigned kDxv2IsStored = 0x80;

Size dxvCodedSize(Size size) {
    return {(size.width + 15) / 16 * 16, (size.height + 15) / 16 * 16};
}

/// DXV 3 packs a BC3 texture block by block. Each block has 8 bytes of alpha, 4 with two colours, and 4 that choose
/// between those. The first block is written out. For each later one, codes of two bits say of each part whether it is
/// written out too, or is the same as in an earlier block. The codes come sixteen at a time, among the data, as they
/// are needed.
class DxvUnpacker {
public:
    DxvUnpacker(ByteReader reader, std::span<std::uint8_t> texture) : reader_(reader), texture_(texture) {}

    void run() {
        fill(kDxvBlockBytes, kWrittenOut);
        while (filled_ < texture_.size()) {
            const std::optional<std::size_t> alphaFrom = alphaSource();
            if (!alphaFrom) continue;
            fill(8, *alphaFrom);
            if (const std::size_t both = colorSource(); both != kWrittenOut) {
                fill(8, both);
            } else {
                fill(4, colorSource());
                fill(4, colorSource());
            }
        }
    }

private:
    /// A source is a number of blocks back, or this.
    static constexpr std::size_t kWrittenOut = 0;

    void fill(std::size_t count, std::size_t source) {
        if (source * kDxvBlockBytes > filled_) throw Failure("a DXV frame is damaged");
        const std::uint8_t* from =
            source == kWrittenOut ? reader_.take(count).data() : &texture_[filled_ - source * kDxvBlockBytes];
        std::memcpy(&texture_[filled_], from, count);
        filled_ += count;
    }

    std::uint32_t nextCode() {
        if (codesLeft_ == 0) {
            codes_ = reader_.number(4);
            codesLeft_ = 16;
        }
        const std::uint32_t code = codes_ & 3U;
        codes_ >>= 2U;
        --codesLeft_;
        return code;
    }

    /// A byte. At its highest, pairs of bytes are added to it, until one of those is below its own highest.
    std::size_t nextCount() {
        std::size_t count = reader_.number(1);
        for (bool goesOn = count == 0xFF; goesOn;) {
            const std::uint32_t more = reader_.number(2);
            count += more;
            goesOn = more == 0xFFFF;
        }
        return count;
    }

    /// Nothing if the code stood for a row of whole blocks, which it has filled in.
    std::optional<std::size_t> alphaSource() {
        if (sameAlphasLeft_ > 0) {
            --sameAlphasLeft_;
            return 1;
        }
        switch (nextCode()) {
            case 0:
                for (std::size_t left = nextCount() + 1; left > 0 && filled_ < texture_.size(); --left)
                    fill(kDxvBlockBytes, 1);
                return std::nullopt;
            case 1: sameAlphasLeft_ = nextCount(); return 1;
            case 2: return reader_.number(2) + 2;
            default: return kWrittenOut;
        }
    }

    std::size_t colorSource() {
        switch (nextCode()) {
            case 0: return kWrittenOut;
            case 1: return 1;
            case 2: return reader_.number(1) + 2;
            default: return reader_.number(2) + 258;
        }
    }

    ByteReader reader_;
    std::span<std::uint8_t> texture_;
    std::size_t filled_ = 0;
    std::uint32_t codes_ = 0;
    int codesLeft_ = 0;
    std::size_t sameAlphasLeft_ = 0;
};

/// DXV 2 packs its texture with LZF. A byte below 32 announces so many bytes, and one more, that are written out. Any
/// other holds a length and the top of a distance, for bytes that repeat earlier ones.
void unpackLzf(ByteReader reader, std::span<std::uint8_t> texture) {
    for (std::size_t filled = 0; filled < texture.size();) {
        const std::size_t control = reader.number(1);
        const bool isWrittenOut = control < 32;
        std::size_t count = isWrittenOut ? control + 1 : (control >> 5U) + 2;
        if (control >> 5U == 7) count += reader.number(1);
        const std::size_t distance = isWrittenOut ? 0 : ((control & 31U) << 8U) + reader.number(1) + 1;
        if (count > texture.size() - filled || distance > filled) throw Failure("a DXV frame is damaged");
        for (; count > 0; --count, ++filled)
            texture[filled] = isWrittenOut ? reader.take(1)[0] : texture[filled - distance];
    }
}

bool startsWith(std::span<const std::uint8_t> packet, const char* kind) {
    return packet.size() >= kDxvHeaderBytes && std::memcmp(packet.data(), kind, 4) == 0;
}

}  // namespace

// DXV 3 starts with four letters for its kind, two bytes of version, a byte that is set if the texture is stored as it
// is, a spare byte, and the length of the data. DXV 2 starts with three bytes of length and one of flags.
bool isDxvWithAlpha(std::span<const std::uint8_t> packet) {
    if (startsWith(packet, "5TXD")) return true;
    const bool isOtherDxv3 = startsWith(packet, "1TXD") || startsWith(packet, "6GCY") || startsWith(packet, "01GY");
    return packet.size() >= kDxvHeaderBytes && !isOtherDxv3 && (packet[3] & kDxv2HasAlpha) != 0;
}

std::size_t dxvRoom(Size size) {
    return dxvCodedSize(size).area() / 16 * kDxvBlockBytes;
}

VideoFrame unpackDxv(std::span<const std::uint8_t> packet, Size size, std::span<std::uint8_t> room) {
    if (!isDxvWithAlpha(packet)) throw Failure("a DXV frame is of another kind than the first");
    const bool isVersion3 = startsWith(packet, "5TXD");
    const bool isStored = isVersion3 ? packet[6] != 0 : (packet[3] & kDxv2IsStored) != 0;
    ByteReader data(packet.subspan(isVersion3 ? kDxvHeaderBytes : 4));
    room = room.first(dxvRoom(size));
    if (isStored) {
        std::ranges::copy(data.take(room.size()), room.begin());
    } else if (isVersion3) {
        DxvUnpacker(data, room).run();
    } else {
        unpackLzf(data, room);
    }
    return {.size = size,
            .planes = {{.data = room.data(), .format = PlaneFormat::Bc3, .size = dxvCodedSize(size)}},
            .opaque = false,
            .isPremultiplied = true};
}

}  // namespace pvj

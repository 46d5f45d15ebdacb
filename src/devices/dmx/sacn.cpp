#include "devices/dmx/sacn.hpp"

namespace pvj::sacn {
namespace {

// A packet is three layers, one inside the other. Each starts with its length, and then a vector that says what it is.
constexpr std::string_view kPreamble{"\0\x10\0\0ASC-E1.17\0\0\0", 16};
constexpr std::size_t kRootAt = 16, kRootVectorAt = 18, kSourceAt = 22, kSourceBytes = 16;
constexpr std::size_t kFramingAt = 38, kFramingVectorAt = 40, kNameAt = 44;
constexpr std::size_t kPriorityAt = 108, kSequenceNumberAt = 111, kOptionsAt = 112, kUniverseAt = 113;
constexpr std::size_t kDataAt = 115, kDataHeadAt = 117, kCountAt = 123, kStartCodeAt = 125, kFirstLevelAt = 126;

constexpr std::uint32_t kRootOfData = 4, kRootOfExtended = 8, kFramingOfData = 2, kFramingOfDiscovery = 2;
/// It says: set properties, of one byte each, from address 0 in steps of 1.
constexpr std::string_view kDataHead{"\x02\xa1\0\0\0\x01", 6};
constexpr std::uint32_t kIsPreview = 0x80, kEndsStream = 0x40;
constexpr std::uint32_t kHighestPriority = 200;

void putLayerLength(DmxPacket& packet, std::size_t offset) {
    constexpr std::size_t kFlags = 0x7000;
    putNumber(packet, offset, 2, kFlags | (packet.size() - offset));
}

DmxPacket startLayers(const std::string& source, std::uint32_t rootVector, std::uint32_t framingVector,
                      std::size_t bytes) {
    DmxPacket packet(bytes);
    putBytes(packet, 0, kPreamble);
    putLayerLength(packet, kRootAt);
    putNumber(packet, kRootVectorAt, 4, rootVector);
    putBytes(packet, kSourceAt, source);
    putLayerLength(packet, kFramingAt);
    putNumber(packet, kFramingVectorAt, 4, framingVector);
    putBytes(packet, kNameAt, std::string_view("portalvj"));
    return packet;
}

}  // namespace

std::optional<DmxFrame> decode(std::span<const char> bytes) {
    const PacketFields fields(bytes);
    if (fields.text(0, kPreamble.size()) != kPreamble) throw Failure("it is not sACN");
    if (fields.number(kRootVectorAt, 4) != kRootOfData || fields.number(kFramingVectorAt, 4) != kFramingOfData)
        return std::nullopt;
    // The count includes the start code.
    const std::uint32_t count = fields.number(kCountAt, 2);
    if (fields.text(kDataHeadAt, kDataHead.size()) != kDataHead || count == 0) throw Failure("its levels are damaged");
    const std::uint32_t options = fields.number(kOptionsAt);
    const DmxFrame frame{.source = std::string(fields.text(kSourceAt, kSourceBytes)),
                         .universe = static_cast<int>(fields.number(kUniverseAt, 2)),
                         .priority = static_cast<int>(std::min(fields.number(kPriorityAt), kHighestPriority)),
                         .sequence = static_cast<std::uint8_t>(fields.number(kSequenceNumberAt)),
                         .endsStream = (options & kEndsStream) != 0,
                         .levels = fields.levels(kFirstLevelAt, count - 1)};
    const bool isForShow = frame.endsStream || ((options & kIsPreview) == 0 && fields.number(kStartCodeAt) == 0);
    return isForShow ? std::optional(frame) : std::nullopt;
}

DmxPacket encodeDmx(const DmxFrame& frame) {
    DmxPacket packet = startLayers(frame.source, kRootOfData, kFramingOfData, kFirstLevelAt + frame.levels.size());
    putNumber(packet, kPriorityAt, 1, static_cast<std::size_t>(frame.priority));
    putNumber(packet, kSequenceNumberAt, 1, frame.sequence.value_or(0));
    putNumber(packet, kOptionsAt, 1, frame.endsStream ? kEndsStream : 0);
    putNumber(packet, kUniverseAt, 2, static_cast<std::size_t>(frame.universe));
    putLayerLength(packet, kDataAt);
    putBytes(packet, kDataHeadAt, kDataHead);
    putNumber(packet, kCountAt, 2, frame.levels.size() + 1);
    putBytes(packet, kFirstLevelAt, frame.levels);
    return packet;
}

DmxPacket encodeDiscovery(const std::string& source, std::span<const int> universes) {
    constexpr std::size_t kListAt = 112, kListVectorAt = 114, kFirstUniverseAt = 120;
    DmxPacket packet =
        startLayers(source, kRootOfExtended, kFramingOfDiscovery, kFirstUniverseAt + 2 * universes.size());
    putLayerLength(packet, kListAt);
    putNumber(packet, kListVectorAt, 4, 1);
    for (std::size_t index = 0; index < universes.size(); ++index)
        putNumber(packet, kFirstUniverseAt + 2 * index, 2, static_cast<std::size_t>(universes[index]));
    return packet;
}

}  // namespace pvj::sacn

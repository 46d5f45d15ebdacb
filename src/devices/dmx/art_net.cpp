#include "devices/dmx/art_net.hpp"

namespace pvj::artnet {
namespace {

constexpr std::string_view kSignature{"Art-Net\0", 8};
constexpr std::size_t kVersion = 14;
/// The high bytes of the operation codes. Their low bytes are 0, and come first.
constexpr std::uint32_t kPollCode = 0x20, kPollReplyCode = 0x21, kDmxCode = 0x50;
constexpr std::size_t kCodeAt = 8, kVersionAt = 10;

// ArtDmx. A universe is 15 bits: 7 of net, 4 of sub-net, and 4 more.
constexpr std::size_t kSequenceAt = 12, kLowUniverseAt = 14, kHighUniverseAt = 15, kLengthAt = 16, kLevelsAt = 18;

// ArtPollReply. It has four ports, with a byte for each in several lists.
constexpr std::size_t kHostAt = 10, kPortAt = 14, kNetAt = 18, kSubNetAt = 19, kMakerAt = 20, kStatusAt = 23;
constexpr std::size_t kShortNameAt = 26, kLongNameAt = 44, kReportAt = 108, kPortCountAt = 172, kPortTypesAt = 174;
constexpr std::size_t kOutputStatesAt = 182, kOutputUniversesAt = 190, kStyleAt = 200, kRootHostAt = 207;
constexpr std::size_t kBindIndexAt = 211, kMoreStatusAt = 212, kReplyBytes = 239;
constexpr std::uint32_t kPutsOutDmx = 0x80;

DmxPacket startPacket(std::uint32_t code, std::size_t bytes) {
    DmxPacket packet(bytes);
    putBytes(packet, 0, kSignature);
    putNumber(packet, kCodeAt, 2, code);
    if (code != kPollReplyCode) putNumber(packet, kVersionAt, 2, kVersion);
    return packet;
}

DmxFrame dmxIn(const PacketFields& fields) {
    const auto sequence = static_cast<std::uint8_t>(fields.number(kSequenceAt));
    return {
        .universe = static_cast<int>((fields.number(kHighUniverseAt) & 0x7fU) << 8U | fields.number(kLowUniverseAt)),
        .sequence = sequence != 0 ? std::optional(sequence) : std::nullopt,
        .levels = fields.levels(kLevelsAt, fields.number(kLengthAt, 2))};
}

PollReply replyIn(const PacketFields& fields) {
    const std::uint32_t highBits = (fields.number(kNetAt) & 0x7fU) << 8U | (fields.number(kSubNetAt) & 0xfU) << 4U;
    PollReply reply;
    for (std::size_t port = 0; port < 4; ++port) {
        const std::uint32_t lowBits = fields.number(kOutputUniversesAt + port) & 0xfU;
        if ((fields.number(kPortTypesAt + port) & kPutsOutDmx) != 0)
            reply.outputUniverses.push_back(static_cast<int>(highBits | lowBits));
    }
    return reply;
}

}  // namespace

Message decode(std::span<const char> bytes) {
    const PacketFields fields(bytes);
    if (fields.text(0, kSignature.size()) != kSignature) throw Failure("it is not Art-Net");
    switch (fields.number(kCodeAt, 2)) {
        case kDmxCode: return dmxIn(fields);
        case kPollCode: return Poll{};
        case kPollReplyCode: return replyIn(fields);
        default: return {};
    }
}

DmxPacket encodeDmx(const DmxFrame& frame) {
    // The count of channels must be even.
    const std::size_t length = (frame.levels.size() + 1) / 2 * 2;
    const auto universe = static_cast<std::size_t>(frame.universe);
    DmxPacket packet = startPacket(kDmxCode, kLevelsAt + length);
    putNumber(packet, kSequenceAt, 1, frame.sequence.value_or(0));
    putNumber(packet, kLowUniverseAt, 1, universe);
    putNumber(packet, kHighUniverseAt, 1, universe >> 8U);
    putNumber(packet, kLengthAt, 2, length);
    putBytes(packet, kLevelsAt, frame.levels);
    return packet;
}

DmxPacket encodePoll() {
    constexpr std::size_t kFlagsAt = 12, kPollBytes = 14, kTellOfChanges = 2;
    DmxPacket packet = startPacket(kPollCode, kPollBytes);
    putNumber(packet, kFlagsAt, 1, kTellOfChanges);
    return packet;
}

DmxPacket encodePollReply(std::uint32_t ownHost, std::optional<int> universe) {
    constexpr std::size_t kUnknownMaker = 0xff, kNormalAndSetHere = 0xd0, kMediaServer = 2, kHas15BitUniverses = 8;
    DmxPacket packet = startPacket(kPollReplyCode, kReplyBytes);
    putNumber(packet, kHostAt, 4, ownHost);
    putNumber(packet, kPortAt, 1, kPort);
    putNumber(packet, kPortAt + 1, 1, kPort >> 8U);
    putNumber(packet, kMakerAt, 2, kUnknownMaker);
    putNumber(packet, kStatusAt, 1, kNormalAndSetHere);
    putBytes(packet, kShortNameAt, std::string_view("portalvj"));
    putBytes(packet, kLongNameAt, std::string_view("portalvj live visuals"));
    putBytes(packet, kReportAt, std::string_view("#0001 [0000] Running"));
    putNumber(packet, kStyleAt, 1, kMediaServer);
    putNumber(packet, kRootHostAt, 4, ownHost);
    putNumber(packet, kBindIndexAt, 1, 1);
    putNumber(packet, kMoreStatusAt, 1, kHas15BitUniverses);
    if (!universe) return packet;
    const auto bits = static_cast<std::size_t>(*universe);
    putNumber(packet, kNetAt, 1, bits >> 8U);
    putNumber(packet, kSubNetAt, 1, bits >> 4U & 0xfU);
    putNumber(packet, kPortCountAt, 2, 1);
    putNumber(packet, kPortTypesAt, 1, kPutsOutDmx);
    putNumber(packet, kOutputStatesAt, 1, kPutsOutDmx);
    putNumber(packet, kOutputUniversesAt, 1, bits & 0xfU);
    return packet;
}

}  // namespace pvj::artnet

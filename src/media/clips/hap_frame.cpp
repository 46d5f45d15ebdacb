#include "media/clips/hap_frame.hpp"

#include <snappy-c.h>

#include "media/clips/byte_reader.hpp"

// The format is Vidvox's "Hap Video". A frame is one section: a length, a type byte, and data. In the type, the low
// half names the texture's format and the high half how the data is packed: not at all, by Snappy, or in chunks that a
// table describes. Hap Q Alpha is a section that holds two such sections.

namespace pvj {
namespace {

using Bytes = ByteReader::Bytes;
using Room = std::span<std::uint8_t>;

enum HapPacking : std::uint32_t { Unpacked = 0xA, Snappy = 0xB, Chunked = 0xC };
enum HapSectionType : std::uint32_t {
    ChunkTables = 0x01,
    ChunkPackings = 0x02,
    ChunkSizes = 0x03,
    ChunkOffsets = 0x04,
    SeveralTextures = 0x0D,
};

struct HapSection {
    std::uint32_t type = 0;
    Bytes data;
};

struct HapTexture {
    PlaneFormat format;
    VideoFrame::Layout layout;
};

HapSection takeSection(ByteReader& reader) {
    std::uint32_t length = reader.number(3);
    const std::uint32_t type = reader.number(1);
    if (length == 0) length = reader.number(4);
    return {.type = type, .data = reader.take(length)};
}

HapTexture textureOf(const HapSection& section) {
    switch (section.type & 0xFU) {
        case 0xB: return {.format = PlaneFormat::Bc1, .layout = VideoFrame::Layout::Rgba};
        case 0xE: return {.format = PlaneFormat::Bc3, .layout = VideoFrame::Layout::Rgba};
        case 0xF: return {.format = PlaneFormat::Bc3, .layout = VideoFrame::Layout::ScaledYCoCg};
        case 0xC: return {.format = PlaneFormat::Bc7, .layout = VideoFrame::Layout::Rgba};
        case 0x1: return {.format = PlaneFormat::Bc4, .layout = VideoFrame::Layout::Gray};
        default: throw Failure("it is a kind of Hap that does not play, such as Hap HDR");
    }
}

/// Returns how many bytes of `room` it filled.
std::size_t unpackChunk(std::uint32_t packing, Bytes chunk, Room room) {
    if (packing == Unpacked && chunk.size() <= room.size()) {
        std::ranges::copy(chunk, room.begin());
        return chunk.size();
    }
    std::size_t filled = room.size();
    if (packing != Snappy || snappy_uncompress(reinterpret_cast<const char*>(chunk.data()), chunk.size(),
                                               reinterpret_cast<char*>(room.data()), &filled) != SNAPPY_OK)
        throw Failure("a Hap frame is damaged");
    return filled;
}

std::size_t unpackChunks(Bytes data, Room room) {
    ByteReader reader(data);
    const HapSection tables = takeSection(reader);
    if (tables.type != ChunkTables) throw Failure("a Hap frame has no table of its chunks");
    Bytes packings;
    ByteReader sizes({});
    std::optional<ByteReader> offsets;
    for (ByteReader tableReader(tables.data); !tableReader.rest().empty();) {
        const HapSection table = takeSection(tableReader);
        if (table.type == ChunkPackings) packings = table.data;
        if (table.type == ChunkSizes) sizes = ByteReader(table.data);
        if (table.type == ChunkOffsets) offsets = ByteReader(table.data);
    }

    // Without a table of offsets, each chunk follows the one before.
    const Bytes allChunks = reader.rest();
    std::size_t filled = 0;
    for (const std::uint8_t packing : packings) {
        if (offsets) {
            reader = ByteReader(allChunks);
            reader.take(offsets->number(4));
        }
        filled += unpackChunk(packing, reader.take(sizes.number(4)), room.subspan(filled));
    }
    return filled;
}

Size inWholeBlocks(Size size) {
    return {(size.width + 3) / 4 * 4, (size.height + 3) / 4 * 4};
}

VideoPlane unpackTexture(const HapSection& section, Size size, Room room) {
    const VideoPlane plane{.data = room.data(), .format = textureOf(section).format, .size = inWholeBlocks(size)};
    room = room.first(plane.byteCount());
    const std::uint32_t packing = section.type >> 4U;
    const std::size_t filled =
        packing == Chunked ? unpackChunks(section.data, room) : unpackChunk(packing, section.data, room);
    if (filled != room.size()) throw Failure("a Hap frame is not of the clip's size");
    return plane;
}

/// The texture with the colours, and then perhaps one with the alpha.
std::vector<HapSection> texturesOf(Bytes packet) {
    ByteReader reader(packet);
    const HapSection top = takeSection(reader);
    if (top.type != SeveralTextures) return {top};
    ByteReader inner(top.data);
    HapSection colors = takeSection(inner);
    if (inner.rest().empty()) return {colors};
    HapSection alpha = takeSection(inner);
    if (textureOf(colors).format == PlaneFormat::Bc4) std::swap(colors, alpha);
    if (textureOf(colors).layout != VideoFrame::Layout::ScaledYCoCg || textureOf(alpha).format != PlaneFormat::Bc4)
        throw Failure("a Hap frame has two textures that do not go together");
    return {colors, alpha};
}

}  // namespace

std::size_t hapRoom(Size size) {
    return inWholeBlocks(size).area() / 16 * (unitBytes(PlaneFormat::Bc3) + unitBytes(PlaneFormat::Bc4));
}

VideoFrame unpackHap(std::span<const std::uint8_t> packet, Size size, std::span<std::uint8_t> room) {
    const std::vector<HapSection> textures = texturesOf(packet);
    const HapTexture colors = textureOf(textures.front());
    const bool hasOwnAlpha = colors.layout == VideoFrame::Layout::Rgba && colors.format != PlaneFormat::Bc1;
    VideoFrame frame{.size = size, .layout = colors.layout, .opaque = !hasOwnAlpha && textures.size() == 1};
    for (const HapSection& texture : textures)
        frame.planes.push_back(unpackTexture(texture, size, room.subspan(frame.byteCount())));
    return frame;
}

}  // namespace pvj

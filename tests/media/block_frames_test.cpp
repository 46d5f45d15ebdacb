#include "media/clips/dxv_frame.hpp"
#include "media/clips/hap_frame.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes operator+(Bytes front, const Bytes& back) {
    front.insert(front.end(), back.begin(), back.end());
    return front;
}

Bytes section(std::uint8_t type, const Bytes& data) {
    return Bytes{static_cast<std::uint8_t>(data.size()), 0, 0, type} + data;
}

Bytes bytesOf(const VideoPlane& plane) {
    return {plane.data, plane.data + plane.byteCount()};
}

/// Two blocks of Hap.
Bytes unpackedHap(const Bytes& packet) {
    Bytes room(hapRoom({8, 4}));
    return bytesOf(unpackHap(packet, {8, 4}, room).planes.at(0));
}

/// Sixteen blocks of DXV.
Bytes unpackedDxv(const Bytes& data) {
    Bytes room(dxvRoom({16, 16}));
    return bytesOf(unpackDxv(Bytes{'5', 'T', 'X', 'D', 4, 0, 0, 0, 0, 0, 0, 0} + data, {16, 16}, room).planes.at(0));
}

Bytes dxvCodes(const std::vector<unsigned>& codes) {
    Bytes bytes(4);
    for (std::size_t at = 0; at < codes.size(); ++at) bytes[at / 4] |= codes[at] << (at % 4 * 2);
    return bytes;
}

Bytes dxvBlock(std::uint8_t alpha, std::uint8_t colors, std::uint8_t choices) {
    return Bytes(8, alpha) + Bytes(4, colors) + Bytes(4, choices);
}

}  // namespace

TEST_CASE("Hap's chunks may be packed each its own way, and lie in any order") {
    const Bytes snappyOfTwos = Bytes{8, 7 << 2} + Bytes(8, 2);
    const Bytes tables = section(3, {8, 0, 0, 0, 10, 0, 0, 0}) + section(0x77, {1}) + section(2, {0xA, 0xB});
    const Bytes expected = Bytes(8, 1) + Bytes(8, 2);
    CHECK(unpackedHap(section(0xCB, section(1, tables) + Bytes(8, 1) + snappyOfTwos)) == expected);
    const Bytes offsets = section(4, {10, 0, 0, 0, 0, 0, 0, 0});
    CHECK(unpackedHap(section(0xCB, section(1, tables + offsets) + snappyOfTwos + Bytes(8, 1))) == expected);
    CHECK(unpackedHap(Bytes{0, 0, 0, 0xAB, 16, 0, 0, 0} + expected) == expected);
}

TEST_CASE("a Hap frame that is too short, too long or of another kind is refused") {
    CHECK_THROWS_AS(unpackedHap(section(0xAB, Bytes(8))), Failure);
    CHECK_THROWS_AS(unpackedHap(section(0xAB, Bytes(24))), Failure);
    CHECK_THROWS_AS(unpackedHap(section(0xBB, Bytes{24, 23 << 2} + Bytes(24))), Failure);
    CHECK_THROWS_AS(unpackedHap(Bytes{16, 0, 0, 0xAB, 1}), Failure);
    CHECK_THROWS_AS(unpackedHap(section(0x0D, section(0xAE, Bytes(32)) + section(0xAE, Bytes(32)))), Failure);
    CHECK_THROWS_WITH(unpackedHap(section(0xA2, Bytes(32))), doctest::Contains("Hap HDR"));
}

TEST_CASE("DXV 2 repeats earlier bytes, also those that it is just writing") {
    Bytes room(dxvRoom({16, 16}));
    const Bytes packet{10, 0, 0, 0x43, /**/ 1, 5, 6, /**/ 0x20, 0, /**/ 0xE0, 242, 4};
    Bytes expected(256, 6);
    for (std::size_t at = 0; at < expected.size(); at += 5) expected[at] = 5;
    CHECK(bytesOf(unpackDxv(packet, {16, 16}, room).planes.at(0)) == expected);
}

TEST_CASE("DXV 3 takes each part of a block from its data or from an earlier block") {
    const Bytes codes = dxvCodes({3, 0, 0, 0, /**/ 2, 1, /**/ 1, 0, 2, 0, /**/ 2, /**/ 0});
    const Bytes data =
        dxvBlock(1, 2, 3) + codes + dxvBlock(4, 5, 6) + Bytes{0, 0} + Bytes{1, 1} + Bytes(4, 7) + Bytes{2} + Bytes{200};
    Bytes expected = dxvBlock(1, 2, 3) + dxvBlock(4, 5, 6) + dxvBlock(1, 5, 6) + dxvBlock(1, 2, 7);
    for (int block = 4; block < 16; ++block) expected = expected + dxvBlock(1, 2, 3);
    CHECK(unpackedDxv(data) == expected);
    CHECK_THROWS_AS(unpackedDxv(dxvBlock(1, 2, 3) + dxvCodes({2}) + Bytes{0, 0}), Failure);
    CHECK_THROWS_AS(unpackedDxv(dxvBlock(1, 2, 3)), Failure);
}

}  // namespace pvj::test

#include "devices/osc/osc_codec.hpp"

#include "support/rig.hpp"

namespace pvj::test {
namespace {

using namespace std::string_literals;

std::string bytesOf(const OscMessage& message) {
    const std::vector<char> bytes = encodeOsc(message);
    return {bytes.begin(), bytes.end()};
}

std::string bundleOf(const std::vector<std::string>& elements) {
    std::string bundle = "#bundle\0\xff\xff\xff\xff\0\0\0\0"s;  // A time tag in 2036.
    for (const std::string& element : elements) {
        bundle +=
            "\0\0"s + static_cast<char>(element.size() >> 8U) + static_cast<char>(element.size() & 255U) + element;
    }
    return bundle;
}

}  // namespace

TEST_CASE("nested bundles come out whole and in order, whatever their time tag") {
    const OscMessage first{"/a", {0.5, "text"}};
    const OscMessage second{"/b", {}};
    CHECK(decodeOsc(bundleOf({bytesOf(first), bundleOf({bytesOf(second)})})) == std::vector{first, second});
    CHECK(decodeOsc("/t\0\0,TFi\0\0\0\0\0\0\0\7"s).at(0).arguments == std::vector<OscArgument>{1.0, 0.0, 7.0});
}

TEST_CASE("packets that hang or overrun oscpack are refused") {
    std::string deep = bytesOf({"/a", {}});
    for (int level = 0; level <= kMaxBundleDepth; ++level) deep = bundleOf({deep});
    for (const std::string& packet :
         {"#bundle\0\0\0\0\0\0\0\0\1\xff\xff\xff\xfc"s, "/a\0\0,b\0\0\0\0\x10\0"s, "/a\0\0,f\0\0"s, "/abc"s,
          "/a\0\0,x\0\0"s, ""s, "/a\0x,\0\0\0,b\0\0\0\0\x10\0"s, bundleOf({bytesOf({"/good", {}}), "bad\0"s}), deep}) {
        CHECK_THROWS_AS(decodeOsc(packet), Failure);
    }
}

TEST_CASE("a damaged packet is either refused or read") {
    const std::string good =
        bundleOf({bytesOf({"/layer/a/x", {0.5, 3, "text"}}), bundleOf({"/b\0\0,bs\0\0\0\0\2xy\0\0z\0\0\0"s})});
    int refused = 0;
    for (std::uint64_t trial = 0; trial < 5000; ++trial) {
        std::string packet = good;
        for (std::uint64_t hit = 0; hit < 2; ++hit)
            packet[randomAt(trial, hit) % packet.size()] = static_cast<char>(randomAt(hit, trial));
        try {
            REQUIRE(decodeOsc(packet).size() <= 2);
        } catch (const Failure&) {
            ++refused;
        }
    }
    CHECK(refused > 1000);
}

}  // namespace pvj::test

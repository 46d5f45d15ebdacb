#include "venue/venue_keys.hpp"

#include <cassert>

namespace pvj {
namespace {

/// The field that a chain of members leads to, such as venue.projection.gamma.
template <auto... Members>
VenueField fieldAt(Venue& venue) {
    return &(venue.*....*Members);
}

template <std::size_t Index>
VenueField cornerAt(Venue& venue) {
    return &venue.projection.corners[Index];
}

template <std::size_t Index>
VenueField softEdgeAt(Venue& venue) {
    return &venue.projection.softEdges[Index];
}

constexpr Range kPorts{1, 65535};
constexpr Range kCornerReach{-2, 3};
constexpr Range kEdgeKnob{0, 0.5};

// clang-format off
constexpr std::array kVenueKeys{
    VenueKey{.name = "monitor", .field = fieldAt<&Venue::monitor>, .editOutranksOption = true},
    VenueKey{.name = "canvas", .field = fieldAt<&Venue::projection, &Projection::canvas>, .limits = {16, 8192},
             .label = "canvas"},
    VenueKey{.name = "fit", .field = fieldAt<&Venue::projection, &Projection::fit>, .label = "fit"},
    VenueKey{.name = "rotate", .field = fieldAt<&Venue::projection, &Projection::rotation>, .label = "rotate"},
    VenueKey{.name = "flip_x", .field = fieldAt<&Venue::projection, &Projection::flipX>, .label = "Flip sideways"},
    VenueKey{.name = "flip_y", .field = fieldAt<&Venue::projection, &Projection::flipY>, .label = "Flip over"},
    VenueKey{.name = "gamma", .field = fieldAt<&Venue::projection, &Projection::gamma>, .limits = {0.2, 5},
             .label = "gamma", .knob = {0.5, 2.5}},
    VenueKey{.name = "black_level", .field = fieldAt<&Venue::projection, &Projection::blackLevel>,
             .limits = {-0.5, 0.5}, .label = "black level", .knob = {-0.2, 0.2}},
    VenueKey{.name = "lag", .field = fieldAt<&Venue::lagMilliseconds>, .limits = {-2000, 2000}, .unit = "ms",
             .label = "lag", .knob = {0, 250}, .help = "How late the projector is. The beat runs early by as much."},
    VenueKey{.name = "flash_limiter", .field = fieldAt<&Venue::flashLimiter>, .label = "Flash limiter",
             .help = "At most three large flashes a second. It lowers a risk; it does not make a show medically safe."},
    VenueKey{.name = "adaptive_resolution", .field = fieldAt<&Venue::adaptiveResolution>, .editOutranksOption = true,
             .label = "Lower the resolution when late"},
    VenueKey{.name = "half_rate", .field = fieldAt<&Venue::halfRate>, .label = "Half rate from 100 Hz",
             .help = "On a 120 or 144 Hz output, draws every second refresh, which leaves the GPU twice the time."},

    VenueKey{.section = "corners", .name = "top_left", .field = cornerAt<0>, .limits = kCornerReach},
    VenueKey{.section = "corners", .name = "top_right", .field = cornerAt<1>, .limits = kCornerReach},
    VenueKey{.section = "corners", .name = "bottom_right", .field = cornerAt<2>, .limits = kCornerReach},
    VenueKey{.section = "corners", .name = "bottom_left", .field = cornerAt<3>, .limits = kCornerReach},

    VenueKey{.section = "soft_edges", .name = "left", .field = softEdgeAt<0>, .label = "left", .knob = kEdgeKnob},
    VenueKey{.section = "soft_edges", .name = "right", .field = softEdgeAt<1>, .label = "right", .knob = kEdgeKnob},
    VenueKey{.section = "soft_edges", .name = "top", .field = softEdgeAt<2>, .label = "top", .knob = kEdgeKnob},
    VenueKey{.section = "soft_edges", .name = "bottom", .field = softEdgeAt<3>, .label = "bottom", .knob = kEdgeKnob},

    VenueKey{.section = "osc", .name = "port", .field = fieldAt<&Venue::osc, &OscSettings::port>, .limits = kPorts},
    VenueKey{.section = "osc", .name = "feedback", .field = fieldAt<&Venue::feedbackPort>, .limits = {0, 65535}},
    VenueKey{.section = "osc", .name = "lan", .field = fieldAt<&Venue::osc, &OscSettings::lan>},
    VenueKey{.section = "osc", .name = "allow", .field = fieldAt<&Venue::osc, &OscSettings::allowed>},

    VenueKey{.section = "audio", .name = "input", .field = fieldAt<&Venue::audioInput>, .editOutranksOption = true},

    VenueKey{.section = "midi", .name = "ignore", .field = fieldAt<&Venue::ignoredMidi>},

    VenueKey{.section = "ableton", .name = "host",
             .field = fieldAt<&Venue::ableton, &AbletonAddress::live, &Endpoint::host>},
    VenueKey{.section = "ableton", .name = "port",
             .field = fieldAt<&Venue::ableton, &AbletonAddress::live, &Endpoint::port>, .limits = kPorts},
    VenueKey{.section = "ableton", .name = "reply_port",
             .field = fieldAt<&Venue::ableton, &AbletonAddress::replyPort>, .limits = kPorts},
};
// clang-format on

}  // namespace

bool VenueKey::differs(Venue a, Venue b) const {
    return std::visit([&](auto* inA) { return *inA != *std::get<decltype(inA)>(field(b)); }, field(a));
}

void VenueKey::copy(Venue from, Venue& to) const {
    std::visit([&](auto* inTo) { *inTo = *std::get<decltype(inTo)>(field(from)); }, field(to));
}

std::span<const VenueKey> venueKeys() {
    return kVenueKeys;
}

const VenueKey& venueKey(std::string_view section, std::string_view name) {
    const auto* found = std::ranges::find_if(
        kVenueKeys, [&](const VenueKey& key) { return key.section == section && key.name == name; });
    assert(found != kVenueKeys.end());
    return *found;
}

}  // namespace pvj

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
constexpr VenueKey cornerKey(std::string_view name) {
    return {.section = "corners",
            .name = name,
            .field = [](Venue& venue) -> VenueField { return &venue.projection.corners[Index]; },
            .limits = kPointReach,
            .isOfOutput = true,
            .isOfSlice = true};
}

template <std::size_t Index>
constexpr VenueKey softEdgeKey(std::string_view name) {
    return {.section = "soft_edges",
            .name = name,
            .field = [](Venue& venue) -> VenueField { return &venue.projection.softEdges[Index]; },
            .isOfOutput = true,
            .isOfSlice = true,
            .label = name,
            .knob = {0, 0.5}};
}

constexpr Range kPorts{1, 65535};

// clang-format off
constexpr std::array kVenueKeys{
    VenueKey{.name = "monitor", .field = fieldAt<&Venue::monitor>, .isOfOutput = true, .editOutranksOption = true},
    VenueKey{.name = "canvas", .field = fieldAt<&Venue::projection, &Projection::canvas>,
             .limits = {kLeastCanvasSide, kMaxCanvasSide}, .label = "canvas"},
    VenueKey{.name = "fit", .field = fieldAt<&Venue::projection, &Projection::fit>, .isOfOutput = true, .label = "fit"},
    VenueKey{.name = "rotate", .field = fieldAt<&Venue::projection, &Projection::rotation>, .isOfOutput = true,
             .isOfSlice = true, .label = "rotate"},
    VenueKey{.name = "flip_x", .field = fieldAt<&Venue::projection, &Projection::flipX>, .isOfOutput = true,
             .isOfSlice = true, .label = "Flip sideways"},
    VenueKey{.name = "flip_y", .field = fieldAt<&Venue::projection, &Projection::flipY>, .isOfOutput = true,
             .isOfSlice = true, .label = "Flip over"},
    VenueKey{.name = "gamma", .field = fieldAt<&Venue::projection, &Projection::gamma>, .limits = {0.2, 5},
             .isOfOutput = true, .label = "gamma", .knob = {0.5, 2.5}},
    VenueKey{.name = "black_level", .field = fieldAt<&Venue::projection, &Projection::blackLevel>,
             .limits = {-0.5, 0.5}, .isOfOutput = true, .label = "black level", .knob = {-0.2, 0.2}},
    VenueKey{.name = "mesh", .field = fieldAt<&Venue::projection, &Projection::mesh>, .isOfOutput = true,
             .isOfSlice = true},
    VenueKey{.name = "outputs", .field = fieldAt<&Venue::outputs>},
    VenueKey{.name = "blend_gamma", .field = fieldAt<&Venue::blendGamma>, .limits = {1, 4}, .label = "blend gamma",
             .knob = {1.4, 3}, .help = "The projectors' own gamma. Raise it if an overlap is darker than the rest."},
    VenueKey{.name = "blend_black", .field = fieldAt<&Venue::blendBlack>, .limits = {0, 0.5}, .label = "blend black",
             .knob = {0, 0.2}, .help = "With Blackout on, raise it until the rest is as grey as the overlap."},
    VenueKey{.name = "lag", .field = fieldAt<&Venue::lagMilliseconds>, .limits = {-2000, 2000}, .unit = "ms",
             .label = "lag", .knob = {0, 250}, .help = "How late the projector is. The beat runs early by as much."},
    VenueKey{.name = "flash_limiter", .field = fieldAt<&Venue::flashLimiter>, .label = "Flash limiter",
             .help = "At most three large flashes a second. It lowers a risk; it does not make a show medically safe."},
    VenueKey{.name = "adaptive_resolution", .field = fieldAt<&Venue::adaptiveResolution>, .editOutranksOption = true,
             .label = "Lower the resolution when late"},
    VenueKey{.name = "half_rate", .field = fieldAt<&Venue::halfRate>, .label = "Half rate from 100 Hz",
             .help = "On a 120 or 144 Hz output, draws every second refresh, which leaves the GPU twice the time."},
    VenueKey{.name = "decoder", .field = fieldAt<&Venue::decoder>, .label = "decoder",
             .help = "With auto, the graphics card decodes the clips that it can. With software, the processor does."},

    VenueKey{.name = "lights", .field = fieldAt<&Venue::lights>},
    VenueKey{.name = "desk", .field = fieldAt<&Venue::desk>},

    cornerKey<0>("top_left"),
    cornerKey<1>("top_right"),
    cornerKey<2>("bottom_right"),
    cornerKey<3>("bottom_left"),

    softEdgeKey<0>("left"),
    softEdgeKey<1>("right"),
    softEdgeKey<2>("top"),
    softEdgeKey<3>("bottom"),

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

/// The caller only reads the field. A copy of the venue would be slow, since it may have hundreds of slices and lights.
VenueField fieldToRead(const VenueKey& key, const Venue& venue) {
    return key.field(const_cast<Venue&>(venue));  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

}  // namespace

bool VenueKey::differs(const Venue& a, const Venue& b) const {
    const VenueField inB = fieldToRead(*this, b);
    return std::visit([&](auto* inA) { return *inA != *std::get<decltype(inA)>(inB); }, fieldToRead(*this, a));
}

void VenueKey::copy(const Venue& from, Venue& to) const {
    std::visit([&](auto* inTo) { *inTo = *std::get<decltype(inTo)>(fieldToRead(*this, from)); }, field(to));
}

void changeAsVenue(VenueOutput& output, const std::function<void(Venue&)>& change) {
    Venue venue;
    venue.monitor = output.monitor;
    venue.projection = output.projection;
    change(venue);
    output.monitor = venue.monitor;
    output.projection = venue.projection;
}

void changeAsVenue(Slice& slice, const std::function<void(Venue&)>& change) {
    // A slice has no key for its fit, so the venue keeps the default.
    Venue venue;
    venue.projection = slice.projection;
    venue.projection.fit = Projection{}.fit;
    change(venue);
    venue.projection.fit = slice.projection.fit;
    slice.projection = venue.projection;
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

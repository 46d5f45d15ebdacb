#pragma once

#include <functional>
#include <span>
#include <variant>

#include "venue/venue.hpp"

namespace pvj {

/// The field that a key stands for. Its type says how it is read, written and shown: an `int` is a rotation in
/// degrees, a 16-bit number a port, and a 32-bit number a host.
using VenueField = std::variant<bool*, double*, int*, std::uint16_t*, std::uint32_t*, std::string*, Fit*, ClipDecoder*,
                                Point*, std::optional<Size>*, std::vector<HostRange>*, std::vector<std::string>*, Mesh*,
                                std::vector<VenueOutput>*, std::vector<StageLight>*, std::optional<DeskSettings>*>;

/// The one declaration of a venue's key. The file's reader and writer, the command line and the panel all read it.
struct VenueKey {
    std::string_view section{};  ///< The map that it stands in; empty for the top level.
    std::string_view name;
    VenueField (*field)(Venue& venue) = nullptr;
    Range limits{};
    std::string_view unit{};
    bool isOfOutput = false;  ///< Each entry of `outputs` takes it too.
    bool isOfSlice = false;   ///< So does each of an output's `slices`.
    /// A change in the file or the panel then outranks the command line. Otherwise the option stays in force.
    bool editOutranksOption = false;

    // For the Venue tab, which has a row for each key that has a label.
    std::string_view label{};
    Range knob{};
    std::string_view help{};

    /// What stands for it at the top level of a file.
    std::string_view topLevelName() const { return section.empty() ? name : section; }
    bool differs(const Venue& a, const Venue& b) const;
    void copy(const Venue& from, Venue& to) const;
};

/// Lets the keys reach an output: `change` gets a venue whose own monitor and projection are that output's.
void changeAsVenue(VenueOutput& output, const std::function<void(Venue&)>& change);

/// The same for a slice.
void changeAsVenue(Slice& slice, const std::function<void(Venue&)>& change);

std::span<const VenueKey> venueKeys();
/// The key must be in the table.
const VenueKey& venueKey(std::string_view section, std::string_view name);

inline constexpr std::string_view kFitNames = "contain cover stretch";
inline constexpr std::string_view kDecoderNames = "auto software";
inline constexpr std::string_view kRotationNames = "0 90 180 270";

}  // namespace pvj

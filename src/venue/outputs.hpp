#pragma once

#include "base/named.hpp"
#include "venue/venue.hpp"

// A venue lists its outputs, or is itself the one output. These functions hide which.
namespace pvj {

/// Never empty. Without `outputs` there is one, which has no name.
std::vector<VenueOutput> outputsOf(const Venue& venue);
/// Changes that one of `outputsOf`. A venue gets a list of outputs only when it needs one.
void putOutput(Venue& venue, std::size_t index, VenueOutput output);
/// The first letter that none of them is called.
std::string freeOutputName(const std::vector<VenueOutput>& outputs);

/// Never empty. An output without slices is itself the one slice, which has no name.
std::vector<Slice> slicesOf(const VenueOutput& output);
/// Changes that one of `slicesOf`.
void putSlice(VenueOutput& output, std::size_t index, const Slice& slice);
/// The lowest number that none of them is called.
template <typename Named>
std::string freeNumberAmong(const std::vector<Named>& things, const std::string& prefix = "") {
    int number = 1;
    while (indexNamedInAnyCase(things, prefix + std::to_string(number))) ++number;
    return prefix + std::to_string(number);
}

/// What the show is drawn at. Unless the venue says, it is the size at which that output, on a window of that size,
/// shows its crop pixel for pixel.
Size canvasSizeOf(const Venue& venue, const VenueOutput& output, Size window);
/// If the venue is one output that shows the whole canvas with no mesh, slice or mask: how it does so. It can then be
/// drawn in one go.
std::optional<Projection> wholeCanvasProjection(const Venue& venue);

// The edits of the Venue tab.

/// It mirrors the canvas, on the first monitor that is free.
void addOutput(Venue& venue);
/// The last one stays.
void removeOutput(Venue& venue, std::size_t index);
/// Neither of the first two outputs has slices.
bool canStandSideBySide(const Venue& venue);
/// Makes the first two outputs the left and the right half of a wide canvas. `overlap` is a share of one's width.
void placeSideBySide(Venue& venue, double overlap);
/// Nothing unless the first two outputs are as `placeSideBySide` leaves them.
std::optional<double> sideBySideOverlap(const Venue& venue);

}  // namespace pvj

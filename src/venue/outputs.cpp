#include "venue/outputs.hpp"

namespace pvj {
namespace {

/// The venue's own monitor and projection become its first output.
void startList(Venue& venue) {
    if (!venue.outputs.empty()) return;
    venue.outputs = outputsOf(venue);
    venue.outputs.front().name = freeOutputName({});
    venue.monitor.clear();
    venue.projection = {.canvas = venue.projection.canvas};
}

}  // namespace

std::vector<VenueOutput> outputsOf(const Venue& venue) {
    if (!venue.outputs.empty()) return venue.outputs;
    VenueOutput only{.monitor = venue.monitor, .projection = venue.projection};
    only.projection.canvas.reset();
    return {only};
}

void putOutput(Venue& venue, std::size_t index, VenueOutput output) {
    const bool needsList = output != VenueOutput{.monitor = output.monitor, .projection = output.projection};
    if (needsList) startList(venue);
    if (venue.outputs.empty()) {
        output.projection.canvas = venue.projection.canvas;
        venue.monitor = output.monitor;
        venue.projection = output.projection;
        return;
    }
    if (output.name.empty()) output.name = venue.outputs.at(index).name;
    venue.outputs.at(index) = std::move(output);
}

std::string freeOutputName(const std::vector<VenueOutput>& outputs) {
    std::string name = "A";
    while (indexNamedInAnyCase(outputs, name)) ++name.front();
    return name;
}

std::vector<Slice> slicesOf(const VenueOutput& output) {
    if (!output.slices.empty()) return output.slices;
    return {{.crop = output.crop, .projection = output.projection}};
}

void putSlice(VenueOutput& output, std::size_t index, const Slice& slice) {
    if (!output.slices.empty()) {
        output.slices.at(index) = slice;
        return;
    }
    output.crop = slice.crop;
    output.projection = slice.projection;
}

Size canvasSizeOf(const Venue& venue, const VenueOutput& output, Size window) {
    if (venue.projection.canvas) return *venue.projection.canvas;
    if (!output.slices.empty()) return window;
    const Size shown = output.projection.canvasSize(window);
    if (output.crop == Crop{}) return shown;
    return shrunkTo({static_cast<int>(std::lround(shown.width / output.crop.width)),
                     static_cast<int>(std::lround(shown.height / output.crop.height))},
                    kMaxCanvasSide);
}

std::optional<Projection> wholeCanvasProjection(const Venue& venue) {
    const std::vector<VenueOutput> outputs = outputsOf(venue);
    Projection projection = outputs.front().projection;
    if (outputs.size() > 1 || outputs.front().crop != Crop{} || !projection.mesh.isEmpty()) return std::nullopt;
    if (!outputs.front().slices.empty() || !outputs.front().masks.polygons.empty()) return std::nullopt;
    projection.canvas = venue.projection.canvas;
    return projection;
}

void addOutput(Venue& venue) {
    startList(venue);
    if (venue.outputs.size() < kMaxOutputs) venue.outputs.push_back({.name = freeOutputName(venue.outputs)});
}

void removeOutput(Venue& venue, std::size_t index) {
    if (venue.outputs.size() < 2 || index >= venue.outputs.size()) return;
    const bool wasHalf = index < 2 && sideBySideOverlap(venue);
    venue.outputs.erase(venue.outputs.begin() + static_cast<std::ptrdiff_t>(index));
    // The half that is left would cut the show in two.
    if (wasHalf) venue.outputs.front().crop = {};
}

bool canStandSideBySide(const Venue& venue) {
    const auto isPlain = [&venue](std::size_t index) {
        return index >= venue.outputs.size() || venue.outputs[index].slices.empty();
    };
    return isPlain(0) && isPlain(1);
}

void placeSideBySide(Venue& venue, double overlap) {
    if (!canStandSideBySide(venue)) return;
    const bool isNew = !sideBySideOverlap(venue);
    if (venue.outputs.size() < 2) addOutput(venue);
    const double width = 1 / (2 - overlap);
    std::optional<Size>& canvas = venue.projection.canvas;
    if (isNew) canvas.reset();
    // A canvas of a fixed size keeps as many pixels for each projector.
    if (canvas) {
        const double each = std::round(canvas->width * venue.outputs[0].crop.width);
        canvas->width = std::clamp(static_cast<int>(std::lround(each / width)), 16, kMaxCanvasSide);
    }
    venue.outputs[0].crop = {.left = 0, .width = width};
    venue.outputs[1].crop = {.left = 1 - width, .width = width};
    if (!isNew) return;
    for (const auto& [index, name] : {std::pair(0, "left"), std::pair(1, "right")}) {
        VenueOutput& output = venue.outputs[index];
        if (output.name.size() == 1 && !indexNamedInAnyCase(venue.outputs, name)) output.name = name;
        output.blends = true;
        output.projection.softEdges = {};
    }
}

std::optional<double> sideBySideOverlap(const Venue& venue) {
    constexpr double kRounding = 1e-3;
    if (venue.outputs.size() < 2) return std::nullopt;
    const Crop& left = venue.outputs[0].crop;
    const Crop& right = venue.outputs[1].crop;
    const double departure = std::max({left.left, 1 - right.right(), std::abs(left.width - right.width),
                                       1 - left.height, 1 - right.height, 0.5 - left.width});
    if (departure > kRounding || left.width > 1 - kRounding) return std::nullopt;
    return std::max(2 - 1 / left.width, 0.0);
}

}  // namespace pvj

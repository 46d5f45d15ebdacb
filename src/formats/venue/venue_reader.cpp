#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/venue/light_nodes.hpp"
#include "formats/venue/shape_nodes.hpp"
#include "formats/venue/venue_file.hpp"
#include "venue/light_addresses.hpp"
#include "venue/outputs.hpp"
#include "venue/venue_keys.hpp"

namespace pvj {
namespace {

std::vector<VenueOutput> readOutputs(Reader& reader, const yaml::Node& list);

/// Reads one key's node into its field. A value that is wrong is reported, and leaves the field as it was.
struct FieldReader {
    Reader& reader;
    const yaml::Node& node;
    const VenueKey& key;

    void operator()(bool* flag) const { *flag = reader.flag(&node).value_or(*flag); }
    void operator()(std::string* text) const { *text = reader.text(&node).value_or(*text); }
    void operator()(std::uint16_t* port) const {
        *port = static_cast<std::uint16_t>(reader.integer(&node, key.limits).value_or(*port));
    }
    void operator()(double* number) const {
        const ParamSpec spec{.name = std::string(key.name), .limits = key.limits, .unit = std::string(key.unit)};
        *number = std::get<double>(reader.value(&node, spec, {}).value_or(*number));
    }
    void operator()(int* degrees) const {
        *degrees = 90 * reader.choice(&node, kRotationNames).value_or(*degrees / 90);
    }
    void operator()(Fit* fit) const {
        if (const std::optional<int> index = reader.choice(&node, kFitNames)) *fit = static_cast<Fit>(*index);
    }
    void operator()(ClipDecoder* decoder) const {
        if (const std::optional<int> index = reader.choice(&node, kDecoderNames))
            *decoder = static_cast<ClipDecoder>(*index);
    }
    void operator()(Point* point) const { *point = readPoint(reader, &node, key.limits).value_or(*point); }
    void operator()(std::optional<Size>* size) const {
        const std::optional<std::string> text = reader.text(&node);
        if (!text) return;
        const std::optional<Size> read = parseSize(*text);
        if (sameName(*text, "auto") || (read && std::max(read->width, read->height) <= key.limits.high)) {
            *size = read;
        } else {
            reader.error(node,
                         fmt::format("write a size such as 1920x1080, up to {} a side, or auto", key.limits.high));
        }
    }
    void operator()(std::uint32_t* host) const {
        if (const std::optional<HostRange> range = readHost(node)) *host = range->host;
    }
    void operator()(std::vector<HostRange>* ranges) const {
        ranges->clear();
        for (const yaml::Node& item : Reader::items(&node)) ranges->push_back(readHost(item).value_or(HostRange{}));
    }
    void operator()(std::vector<std::string>* names) const {
        names->clear();
        for (const yaml::Node& item : Reader::items(&node)) {
            const std::optional<std::string> name = reader.text(&item);
            if (name && trim(*name).empty()) reader.error(item, "an empty name would match every device");
            if (name) names->push_back(*name);
        }
    }
    void operator()(Mesh* mesh) const { *mesh = readMesh(reader, node).value_or(*mesh); }
    void operator()(std::vector<VenueOutput>* outputs) const { *outputs = readOutputs(reader, node); }
    void operator()(std::vector<StageLight>* lights) const { *lights = readLights(reader, node); }
    void operator()(std::optional<DeskSettings>* desk) const { *desk = readDesk(reader, node); }

    std::optional<HostRange> readHost(const yaml::Node& at) const {
        const std::optional<std::string> text = reader.text(&at);
        const std::optional<HostRange> range = text ? parseHostRange(*text) : std::nullopt;
        if (text && !range) reader.error(at, fmt::format("'{}' is not an address such as 192.168.1.20", *text));
        return range;
    }
};

std::vector<std::string> namesInSection(std::string_view section) {
    std::vector<std::string> names;
    for (const VenueKey& key : venueKeys()) {
        if (key.section == section) names.emplace_back(key.name);
    }
    return names;
}

enum class Keys { All, OfAnOutput, OfASlice };

bool isAmong(const VenueKey& key, Keys keys) {
    return keys == Keys::All || (keys == Keys::OfAnOutput ? key.isOfOutput : key.isOfSlice);
}

std::vector<std::string> topLevelNames(Keys keys, std::vector<std::string> names) {
    for (const VenueKey& key : venueKeys()) {
        if (isAmong(key, keys) && names.back() != key.topLevelName()) names.emplace_back(key.topLevelName());
    }
    return names;
}

void readKeys(Reader& reader, const yaml::Node& root, Keys keys, Venue& venue) {
    for (const VenueKey& key : venueKeys()) {
        if (!isAmong(key, keys)) continue;
        const yaml::Node* map = key.section.empty() ? &root : root.find(key.section);
        const std::string what = fmt::format("`{}`", key.section);
        if (!key.section.empty() && !reader.expectMap(map, what, namesInSection(key.section))) continue;
        if (const yaml::Node* node = map->find(key.name)) std::visit(FieldReader{reader, *node, key}, key.field(venue));
    }
    const yaml::Node* corners = root.find("corners");
    if (corners != nullptr && !isConvex(venue.projection.corners))
        reader.error(*corners, "the corners cross or make a dent; to mirror the picture use flip_x or flip_y");
}

Slice readSlice(Reader& reader, const yaml::Node& node) {
    Slice slice{.name = reader.label(node.find("name")).value_or(""),
                .crop = readCrop(reader, node.find("crop"), "a crop", Slice::kLeastSide),
                .from = readPixelPlace(reader, node.find("from"), std::nullopt)};
    changeAsVenue(slice, [&](Venue& venue) { readKeys(reader, node, Keys::OfASlice, venue); });
    const auto ownSize = slice.from ? std::optional(slice.projection.beforeRotation(slice.from->size())) : std::nullopt;
    slice.to = readPixelPlace(reader, node.find("to"), ownSize);
    for (const auto& [shares, pixels] : {std::pair("crop", "from"), std::pair("corners", "to")}) {
        if (node.find(shares) != nullptr && node.find(pixels) != nullptr)
            reader.error(*node.find(pixels), fmt::format("a slice has either `{}` or `{}`", shares, pixels));
    }
    return slice;
}

std::vector<Slice> readSlices(Reader& reader, const yaml::Node& output) {
    const std::vector<std::string> known = topLevelNames(Keys::OfASlice, {"name", "crop", "from", "to"});
    std::vector<Slice> slices;
    for (const yaml::Node& item : Reader::items(reader.limited(output, "slices", kMaxSlices))) {
        if (!reader.expectMap(&item, "a slice", known)) continue;
        Slice slice = readSlice(reader, item);
        if (!slice.name.empty() && indexNamedInAnyCase(slices, slice.name))
            reader.error(item, fmt::format("this output has a slice called '{}' already", slice.name));
        slices.push_back(std::move(slice));
    }
    for (Slice& slice : slices) {
        if (slice.name.empty()) slice.name = freeNumberAmong(slices);
    }
    return slices;
}

/// They are left out, so that an output with slices has nothing that does nothing.
void dropKeysBesideSlices(Reader& reader, const yaml::Node& node, VenueOutput& output) {
    if (output.slices.empty()) return;
    const Projection onlyTone{.gamma = output.projection.gamma, .blackLevel = output.projection.blackLevel};
    if (output.crop == Crop{} && output.projection == onlyTone) return;
    for (const std::string& name : topLevelNames(Keys::OfASlice, {"crop", "fit"})) {
        if (const yaml::Node* key = node.find(name))
            reader.warn(
                *key, fmt::format("`{}` does nothing beside `slices`, which are each placed by their own keys", name));
    }
    output.crop = {};
    output.projection = onlyTone;
}

VenueOutput readOutput(Reader& reader, const yaml::Node& node, const std::vector<VenueOutput>& earlier) {
    VenueOutput output{.name = reader.name(node.find("name")).value_or(""),
                       .crop = readCrop(reader, node.find("crop"), "a crop", Crop::kLeastSide),
                       .blends = reader.flag(node.find("blend")).value_or(true),
                       .slices = readSlices(reader, node),
                       .masks = readMasks(reader, node)};
    changeAsVenue(output, [&](Venue& venue) { readKeys(reader, node, Keys::OfAnOutput, venue); });
    dropKeysBesideSlices(reader, node, output);
    for (const VenueOutput& other : earlier) {
        if (!output.name.empty() && sameName(other.name, output.name))
            reader.error(node, fmt::format("there is an output called '{}' already", other.name));
        if (!output.monitor.empty() && sameName(other.monitor, output.monitor)) {
            reader.error(
                *node.find("monitor"),
                fmt::format("an earlier output has the monitor {} already, and each needs its own", other.monitor));
        }
    }
    return output;
}

std::vector<VenueOutput> readOutputs(Reader& reader, const yaml::Node& list) {
    const std::span<const yaml::Node> items = Reader::items(&list);
    if (items.size() > kMaxOutputs) {
        reader.error(items[kMaxOutputs], fmt::format("there are more than the limit of {} outputs", kMaxOutputs));
        return {};
    }
    const std::vector<std::string> known =
        topLevelNames(Keys::OfAnOutput, {"name", "crop", "blend", "slices", "masks", "mask_softness"});
    std::vector<VenueOutput> outputs;
    for (const yaml::Node& item : items) {
        if (reader.expectMap(&item, "an output", known)) outputs.push_back(readOutput(reader, item, outputs));
    }
    for (VenueOutput& output : outputs) {
        if (output.name.empty()) output.name = freeOutputName(outputs);
    }
    return outputs;
}

void warnOfKeysBesideOutputs(Reader& reader, const yaml::Node& root, const Venue& venue) {
    if (venue.outputs.empty()) return;
    std::string_view warnedOf;
    for (const VenueKey& key : venueKeys()) {
        const yaml::Node* node = root.find(key.topLevelName());
        if (!key.isOfOutput || node == nullptr || !key.differs(venue, {}) || warnedOf == key.topLevelName()) continue;
        warnedOf = key.topLevelName();
        reader.warn(*node, fmt::format("`{}` does nothing beside `outputs`; move it into an output", warnedOf));
    }
}

}  // namespace

std::vector<std::string> venueFileKeys() {
    return topLevelNames(Keys::All, {"version"});
}

void readVenue(Reader& reader, const yaml::Node& root, Venue& venue) {
    reader.expectMap(&root, "a venue", venueFileKeys());
    readKeys(reader, root, Keys::All, venue);
    warnOfKeysBesideOutputs(reader, root, venue);
    // If one of the two comes from another file, neither file is wrong. The show then says why it leaves the desk out.
    if (root.find("lights") == nullptr || root.find("desk") == nullptr) return;
    if (const std::optional<LightProblem> problem = findLightOnDesk(venue.lights, venue.desk))
        reader.error(*root.find("desk"), problem->cause);
}

}  // namespace pvj

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/venue/venue_file.hpp"
#include "venue/outputs.hpp"
#include "venue/venue_keys.hpp"

namespace pvj {
namespace {

std::vector<VenueOutput> readOutputs(Reader& reader, const yaml::Node& list);

/// An empty list is no mesh.
std::optional<Mesh> readMesh(Reader& reader, const yaml::Node& node) {
    const std::span<const yaml::Node> rows = Reader::items(&node);
    if (rows.empty()) return Mesh{};
    Mesh mesh{.columns = static_cast<int>(rows.front().items.size()), .rows = static_cast<int>(rows.size())};
    const bool holdsPairs = mesh.columns > 0 && rows.front().items.front().type == yaml::Node::Type::List;
    if (!holdsPairs || std::min(mesh.columns, mesh.rows) < 2 ||
        std::max(mesh.columns, mesh.rows) > Mesh::kMostPointsASide) {
        reader.error(node, fmt::format("a mesh is 2 to {0} rows of 2 to {0} points, as in "
                                       "[[[0, 0], [0.5, 0.1], [1, 0]], [[0, 1], [0.5, 0.9], [1, 1]]]",
                                       Mesh::kMostPointsASide));
        return std::nullopt;
    }
    for (const yaml::Node& row : rows) {
        if (std::ssize(row.items) != mesh.columns) {
            reader.error(row, fmt::format("this row of the mesh has {} points, and the first has {}", row.items.size(),
                                          mesh.columns));
            return std::nullopt;
        }
        for (const yaml::Node& point : row.items) {
            const Range pair = reader.range(&point, kPointReach).value_or(Range{});
            mesh.points.push_back({pair.low, pair.high});
        }
    }
    return mesh;
}

Crop readCrop(Reader& reader, const yaml::Node* node) {
    constexpr double kRounding = 1e-3;
    if (node == nullptr) return {};
    if (node->type != yaml::Node::Type::List || node->items.size() != 4) {
        reader.error(*node, "a crop is left, top, width and height as shares of the canvas, as in [0, 0, 0.55, 1]");
        return {};
    }
    const auto share = [&](std::size_t index, double least) {
        return reader.number(&node->items[index], {least, 1}).value_or(least);
    };
    const Crop crop{share(0, 0), share(1, 0), share(2, Crop::kLeastSide), share(3, Crop::kLeastSide)};
    if (std::max(crop.right(), crop.bottom()) > 1 + kRounding)
        reader.error(*node, "the crop reaches past the canvas; its last two numbers are its width and height");
    return crop;
}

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
    void operator()(Point* point) const {
        if (const std::optional<Range> pair = reader.range(&node, key.limits)) *point = {pair->low, pair->high};
    }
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

enum class Keys { All, OfAnOutput };

std::vector<std::string> topLevelNames(Keys keys, std::vector<std::string> names) {
    for (const VenueKey& key : venueKeys()) {
        if ((keys == Keys::All || key.isOfOutput) && names.back() != key.topLevelName())
            names.emplace_back(key.topLevelName());
    }
    return names;
}

void readKeys(Reader& reader, const yaml::Node& root, Keys keys, Venue& venue) {
    for (const VenueKey& key : venueKeys()) {
        if (keys == Keys::OfAnOutput && !key.isOfOutput) continue;
        const yaml::Node* map = key.section.empty() ? &root : root.find(key.section);
        const std::string what = fmt::format("`{}`", key.section);
        if (!key.section.empty() && !reader.expectMap(map, what, namesInSection(key.section))) continue;
        if (const yaml::Node* node = map->find(key.name)) std::visit(FieldReader{reader, *node, key}, key.field(venue));
    }
    const yaml::Node* corners = root.find("corners");
    if (corners != nullptr && !isConvex(venue.projection.corners))
        reader.error(*corners, "the corners cross or make a dent; to mirror the picture use flip_x or flip_y");
}

VenueOutput readOutput(Reader& reader, const yaml::Node& node, const std::vector<VenueOutput>& earlier) {
    VenueOutput output{.name = reader.name(node.find("name")).value_or(""),
                       .crop = readCrop(reader, node.find("crop")),
                       .blends = reader.flag(node.find("blend")).value_or(true)};
    changeAsVenue(output, [&](Venue& venue) { readKeys(reader, node, Keys::OfAnOutput, venue); });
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
    const std::vector<std::string> known = topLevelNames(Keys::OfAnOutput, {"name", "crop", "blend"});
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
}

}  // namespace pvj

#include <fmt/core.h>

#include <bit>

#include "base/text.hpp"
#include "formats/venue/light_nodes.hpp"
#include "formats/venue/shape_nodes.hpp"
#include "formats/venue/venue_file.hpp"
#include "venue/venue_keys.hpp"

namespace pvj {
namespace {

yaml::Node outputNode(VenueOutput output);

/// One key's field as the node that it is read from.
struct FieldWriter {
    using Node = yaml::Node;
    const VenueKey& key;

    Node operator()(const bool* flag) const { return Node::plain(*flag ? "true" : "false"); }
    Node operator()(const std::string* text) const { return Node::plain(*text); }
    Node operator()(const std::uint16_t* port) const { return roundedNode(*port); }
    Node operator()(const double* value) const { return Node::plain(roundedNode(*value).text + std::string(key.unit)); }
    Node operator()(const int* degrees) const { return roundedNode(*degrees); }
    Node operator()(const Fit* fit) const { return Node::plain(nameOf(*fit, kFitNames)); }
    Node operator()(const ClipDecoder* decoder) const { return Node::plain(nameOf(*decoder, kDecoderNames)); }
    Node operator()(const std::uint32_t* host) const { return Node::plain(hostText(*host)); }
    Node operator()(const std::optional<Size>* size) const { return Node::plain(*size ? toText(**size) : "auto"); }
    Node operator()(const Point* point) const { return numbersNode({point->x, point->y}); }
    Node operator()(const std::vector<HostRange>* ranges) const {
        Node list = Node::list(true);
        for (const HostRange& range : *ranges)
            list.items.push_back(Node::plain(fmt::format("{}/{}", hostText(range.host), std::popcount(range.mask))));
        return list;
    }
    Node operator()(const std::vector<std::string>* names) const {
        Node list = Node::list(true);
        for (const std::string& name : *names) list.items.push_back(Node::plain(name));
        return list;
    }
    Node operator()(const Mesh* mesh) const {
        Node rows = Node::list(mesh->isEmpty());
        const auto columns = static_cast<std::size_t>(mesh->columns);
        for (std::size_t first = 0; first < mesh->points.size(); first += columns)
            rows.items.push_back(pointsNode(std::span(mesh->points).subspan(first, columns)));
        return rows;
    }
    Node operator()(const std::vector<StageLight>* lights) const { return lightsNode(*lights); }
    Node operator()(const std::optional<DeskSettings>* desk) const { return deskNode(*desk); }
    Node operator()(const std::vector<VenueOutput>* outputs) const {
        Node list = Node::list(outputs->empty());
        for (const VenueOutput& output : *outputs) list.items.push_back(outputNode(output));
        return list;
    }
};

/// A top-level key's value. For a section it is the whole map, so that four corners always stay together.
yaml::Node topLevelNode(std::string_view name, Venue venue) {
    yaml::Node section = yaml::Node::map(true);
    for (const VenueKey& key : venueKeys()) {
        if (key.topLevelName() != name) continue;
        yaml::Node value = std::visit(FieldWriter{key}, key.field(venue));
        if (key.section.empty()) return value;
        section.add(std::string(key.name), std::move(value));
    }
    return section;
}

void addDifferences(yaml::Node& map, const Venue& venue, const Venue& base) {
    for (const std::string& name : venueFileKeys()) {
        // Writing a key out is slow, and a venue may have hundreds of slices.
        const auto differs = [&](const VenueKey& key) {
            return key.topLevelName() == name && key.differs(venue, base);
        };
        if (std::ranges::none_of(venueKeys(), differs)) continue;
        yaml::Node node = topLevelNode(name, venue);
        if (yaml::write(node) != yaml::write(topLevelNode(name, base))) map.add(name, std::move(node));
    }
}

yaml::Node sliceNode(Slice slice) {
    yaml::Node map = yaml::Node::map(true);
    map.add("name", slice.name);
    map.add(slice.from ? "from" : "crop", slice.from ? boxNode(*slice.from) : boxNode(slice.crop));
    if (slice.to) map.add("to", boxNode(*slice.to));
    changeAsVenue(slice, [&map](const Venue& venue) { addDifferences(map, venue, {}); });
    return map;
}

void addSlicesAndMasks(yaml::Node& map, const VenueOutput& output) {
    yaml::Node slices = yaml::Node::list(), masks = yaml::Node::list();
    for (const Slice& slice : output.slices) slices.items.push_back(sliceNode(slice));
    for (const PointList& polygon : output.masks.polygons) masks.items.push_back(pointsNode(polygon));
    if (!slices.items.empty()) map.add("slices", std::move(slices));
    if (!masks.items.empty()) map.add("masks", std::move(masks));
    if (output.masks.softness != Masks{}.softness) map.add("mask_softness", roundedNode(output.masks.softness));
}

yaml::Node outputNode(VenueOutput output) {
    yaml::Node map = yaml::Node::map();
    map.add("name", output.name);
    if (output.slices.empty()) map.add("crop", boxNode(output.crop));
    if (!output.blends) map.add("blend", "false");
    changeAsVenue(output, [&map](const Venue& venue) { addDifferences(map, venue, {}); });
    addSlicesAndMasks(map, output);
    return map;
}

}  // namespace

std::string venueText(const Venue& venue, const Venue& base) {
    yaml::Node root = yaml::Node::map();
    root.add("version", "1");
    addDifferences(root, venue, base);
    return yaml::write(root) + "\n";
}

}  // namespace pvj

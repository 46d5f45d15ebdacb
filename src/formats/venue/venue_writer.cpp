#include <fmt/core.h>

#include <bit>

#include "base/text.hpp"
#include "formats/venue/venue_file.hpp"
#include "venue/venue_keys.hpp"

namespace pvj {
namespace {

yaml::Node outputNode(VenueOutput output);

/// One key's field as the node that it is read from.
struct FieldWriter {
    using Node = yaml::Node;
    const VenueKey& key;

    static Node number(double value) { return Node::plain(toText(ParamSpec{}, value)); }

    Node operator()(const bool* flag) const { return Node::plain(*flag ? "true" : "false"); }
    Node operator()(const std::string* text) const { return Node::plain(*text); }
    Node operator()(const std::uint16_t* port) const { return number(*port); }
    Node operator()(const double* value) const { return Node::plain(number(*value).text + std::string(key.unit)); }
    Node operator()(const int* degrees) const { return number(*degrees); }
    Node operator()(const Fit* fit) const { return Node::plain(nameOf(*fit, kFitNames)); }
    Node operator()(const std::uint32_t* host) const { return Node::plain(hostText(*host)); }
    Node operator()(const std::optional<Size>* size) const { return Node::plain(*size ? toText(**size) : "auto"); }
    Node operator()(const Point* point) const {
        Node pair = Node::list(true);
        pair.items = {number(point->x), number(point->y)};
        return pair;
    }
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
        for (const Point& point : mesh->points) {
            if (rows.items.empty() || std::ssize(rows.items.back().items) == mesh->columns)
                rows.items.push_back(Node::list(true));
            rows.items.back().items.push_back((*this)(&point));
        }
        return rows;
    }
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
        yaml::Node node = topLevelNode(name, venue);
        if (yaml::write(node) != yaml::write(topLevelNode(name, base))) map.add(name, std::move(node));
    }
}

yaml::Node outputNode(VenueOutput output) {
    yaml::Node map = yaml::Node::map();
    map.add("name", output.name);
    yaml::Node crop = yaml::Node::list(true);
    for (const double share : {output.crop.left, output.crop.top, output.crop.width, output.crop.height})
        crop.items.push_back(FieldWriter::number(share));
    map.add("crop", std::move(crop));
    if (!output.blends) map.add("blend", "false");
    changeAsVenue(output, [&map](const Venue& venue) { addDifferences(map, venue, {}); });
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

#include "formats/venue_file.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/text.hpp"
#include "venue/venue_keys.hpp"

namespace pvj {
namespace {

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

    std::optional<HostRange> readHost(const yaml::Node& at) const {
        const std::optional<std::string> text = reader.text(&at);
        const std::optional<HostRange> range = text ? parseHostRange(*text) : std::nullopt;
        if (text && !range) reader.error(at, fmt::format("'{}' is not an address such as 192.168.1.20", *text));
        return range;
    }
};

/// The node that FieldReader reads back.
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
};

std::string_view topLevelName(const VenueKey& key) {
    return key.section.empty() ? key.name : key.section;
}

std::vector<std::string> namesInSection(std::string_view section) {
    std::vector<std::string> names;
    for (const VenueKey& key : venueKeys()) {
        if (key.section == section) names.emplace_back(key.name);
    }
    return names;
}

/// A top-level key's value. For a section it is the whole map, so that four corners always stay together.
yaml::Node topLevelNode(std::string_view name, Venue venue) {
    yaml::Node section = yaml::Node::map(true);
    for (const VenueKey& key : venueKeys()) {
        if (topLevelName(key) != name) continue;
        yaml::Node value = std::visit(FieldWriter{key}, key.field(venue));
        if (key.section.empty()) return value;
        section.add(std::string(key.name), std::move(value));
    }
    return section;
}

}  // namespace

std::vector<std::string> venueFileKeys() {
    std::vector<std::string> names{"version"};
    for (const VenueKey& key : venueKeys()) {
        if (names.back() != topLevelName(key)) names.emplace_back(topLevelName(key));
    }
    return names;
}

void readVenue(Reader& reader, const yaml::Node& root, Venue& venue) {
    reader.expectMap(&root, "a venue", venueFileKeys());
    for (const VenueKey& key : venueKeys()) {
        const yaml::Node* map = key.section.empty() ? &root : root.find(key.section);
        const std::string what = fmt::format("`{}`", key.section);
        if (!key.section.empty() && !reader.expectMap(map, what, namesInSection(key.section))) continue;
        if (const yaml::Node* node = map->find(key.name)) std::visit(FieldReader{reader, *node, key}, key.field(venue));
    }
    const yaml::Node* corners = root.find("corners");
    if (corners != nullptr && !isConvex(venue.projection.corners))
        reader.error(*corners, "the corners cross or make a dent; to mirror the picture use flip_x or flip_y");
}

std::string venueText(const Venue& venue, const Venue& base) {
    yaml::Node root = yaml::Node::map();
    root.add("version", "1");
    for (const std::string& name : venueFileKeys()) {
        yaml::Node node = topLevelNode(name, venue);
        if (yaml::write(node) != yaml::write(topLevelNode(name, base))) root.add(name, std::move(node));
    }
    return yaml::write(root) + "\n";
}

Path adjustmentsFile(const Path& venueFile) {
    return venueFile.empty() ? configFolder() / "venue.yaml" : Path(venueFile).replace_extension(".adjusted.yaml");
}

VenueFiles loadVenue(const Path& file, Diagnostics& diagnostics) {
    const auto read = [](const Path& path, Venue& venue, Diagnostics& problems) {
        Reader reader(path, problems);
        if (const std::optional<yaml::Node> root = reader.load()) readVenue(reader, *root, venue);
    };
    VenueFiles venue;
    if (!file.empty()) read(file, venue.written, diagnostics);
    venue.adjusted = venue.written;
    if (!isThere(adjustmentsFile(file))) return venue;

    Diagnostics ofAdjustments;
    read(adjustmentsFile(file), venue.adjusted, ofAdjustments);
    diagnostics.addAsWarnings(ofAdjustments);
    venue.adjustmentsAreDamaged = ofAdjustments.hasErrors();
    if (venue.adjustmentsAreDamaged) venue.adjusted = venue.written;
    return venue;
}

std::string adjustmentsText(const VenueFiles& venue) {
    return "# Adjusted in the panel, which rewrites this file. Copy it to start a venue file of your own.\n" +
           venueText(venue.adjusted, venue.written);
}

}  // namespace pvj

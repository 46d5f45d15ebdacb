#include "formats/venue_file.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/text.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;
constexpr std::string_view kFitNames = "contain cover stretch";
constexpr std::string_view kCornerNames = "top_left top_right bottom_right bottom_left";
constexpr std::string_view kEdgeNames = "left right top bottom";

template <typename Field, typename Read>
void take(Field& field, const std::optional<Read>& read) {
    if (read) field = static_cast<Field>(*read);
}

void readProjection(Reader& reader, const Node& root, Projection& projection) {
    if (const std::optional<std::string> canvas = reader.text(root.find("canvas"))) {
        projection.canvas = parseSize(*canvas);
        const bool fits = projection.canvas && std::max(projection.canvas->width, projection.canvas->height) <= 8192;
        if (!fits && !sameName(*canvas, "auto"))
            reader.error(*root.find("canvas"), "write a size such as 1920x1080, up to 8192 a side, or auto");
    }
    take(projection.fit, reader.choice(root.find("fit"), kFitNames));
    take(projection.flipX, reader.flag(root.find("flip_x")));
    take(projection.flipY, reader.flag(root.find("flip_y")));
    if (const std::optional<int> quarters = reader.choice(root.find("rotate"), "0 90 180 270"))
        projection.rotation = 90 * *quarters;
    take(projection.gamma, reader.number(root.find("gamma"), {0.2, 5}));
    take(projection.blackLevel, reader.number(root.find("black_level"), {-0.5, 0.5}));
    if (const Node* corners = root.find("corners"); reader.expectMap(corners, "`corners`", split(kCornerNames, ' '))) {
        for (std::size_t at = 0; at < 4; ++at) {
            if (const auto point = reader.range(corners->find(split(kCornerNames, ' ')[at]), {-2, 3}))
                projection.corners[at] = {point->low, point->high};
        }
        if (!isConvex(projection.corners))
            reader.error(*corners, "the corners cross or make a dent; to mirror the picture use flip_x or flip_y");
    }
    if (const Node* edges = root.find("soft_edges"); reader.expectMap(edges, "`soft_edges`", split(kEdgeNames, ' '))) {
        for (std::size_t at = 0; at < 4; ++at)
            take(projection.softEdges[at], reader.number(edges->find(split(kEdgeNames, ' ')[at]), {0, 1}));
    }
}

std::optional<HostRange> readHost(Reader& reader, const Node* node) {
    const std::optional<std::string> text = reader.text(node);
    const std::optional<HostRange> range = text ? parseHostRange(*text) : std::nullopt;
    if (text && !range) reader.error(*node, fmt::format("'{}' is not an address such as 192.168.1.20", *text));
    return range;
}

void readConnections(Reader& reader, const Node& root, Venue& venue) {
    if (const Node* osc = root.find("osc"); reader.expectMap(osc, "`osc`", {"port", "feedback", "lan", "allow"})) {
        take(venue.osc.port, reader.integer(osc->find("port"), {1, 65535}));
        take(venue.feedbackPort, reader.integer(osc->find("feedback"), {0, 65535}));
        take(venue.osc.lan, reader.flag(osc->find("lan")));
        if (osc->find("allow") != nullptr) venue.osc.allowed.clear();
        for (const Node& item : Reader::items(osc->find("allow")))
            venue.osc.allowed.push_back(readHost(reader, &item).value_or(HostRange{}));
    }
    if (const Node* audio = root.find("audio"); reader.expectMap(audio, "`audio`", {"input"}))
        take(venue.audioInput, reader.text(audio->find("input")));
    if (const Node* live = root.find("ableton"); reader.expectMap(live, "`ableton`", {"host", "port", "reply_port"})) {
        if (const std::optional<HostRange> host = readHost(reader, live->find("host")))
            venue.ableton.live.host = host->host;
        take(venue.ableton.live.port, reader.integer(live->find("port"), {1, 65535}));
        take(venue.ableton.replyPort, reader.integer(live->find("reply_port"), {1, 65535}));
    }
}

Node numberNode(double value) {
    return Node::plain(toText(Spec{}, value));
}

Node flagNode(bool value) {
    return Node::plain(value ? "true" : "false");
}

void addConnections(Node& root, const Venue& venue) {
    Node allowed = Node::list(true);
    for (const HostRange& range : venue.osc.allowed)
        allowed.items.push_back(Node::plain(fmt::format("{}/{}", hostText(range.host), std::popcount(range.mask))));
    Node osc = Node::map(true);
    osc.add("port", numberNode(venue.osc.port));
    osc.add("feedback", numberNode(venue.feedbackPort));
    osc.add("lan", flagNode(venue.osc.lan));
    osc.add("allow", allowed);
    root.add("osc", osc);
    Node audio = Node::map(true);
    audio.add("input", venue.audioInput);
    root.add("audio", audio);
    Node live = Node::map(true);
    live.add("host", hostText(venue.ableton.live.host));
    live.add("port", numberNode(venue.ableton.live.port));
    live.add("reply_port", numberNode(venue.ableton.replyPort));
    root.add("ableton", live);
}

/// Every key, even those that the panel cannot adjust: a person may have typed them into its file.
Node venueNode(const Venue& venue) {
    const Projection& projection = venue.projection;
    Node corners = Node::map();
    Node edges = Node::map(true);
    for (std::size_t at = 0; at < 4; ++at) {
        Node point = Node::list(true);
        point.items = {numberNode(projection.corners[at].x), numberNode(projection.corners[at].y)};
        corners.add(split(kCornerNames, ' ')[at], point);
        edges.add(split(kEdgeNames, ' ')[at], numberNode(projection.softEdges[at]));
    }
    Node root = Node::map();
    root.add("monitor", venue.monitor);
    root.add("canvas",
             projection.canvas ? fmt::format("{}x{}", projection.canvas->width, projection.canvas->height) : "auto");
    root.add("fit", split(kFitNames, ' ')[static_cast<std::size_t>(projection.fit)]);
    root.add("corners", corners);
    root.add("flip_x", flagNode(projection.flipX));
    root.add("flip_y", flagNode(projection.flipY));
    root.add("rotate", numberNode(projection.rotation));
    root.add("soft_edges", edges);
    root.add("gamma", numberNode(projection.gamma));
    root.add("black_level", numberNode(projection.blackLevel));
    root.add("lag", fmt::format("{:.0f}ms", venue.lagMilliseconds));
    root.add("flash_limiter", flagNode(venue.flashLimiter));
    root.add("adaptive_resolution", flagNode(venue.adaptiveResolution));
    addConnections(root, venue);
    return root;
}

}  // namespace

std::vector<std::string> venueKeys() {
    return split(
        "version monitor canvas fit corners flip_x flip_y rotate soft_edges gamma black_level lag flash_limiter "
        "adaptive_resolution osc audio ableton",
        ' ');
}

void readVenue(Reader& reader, const Node& root, Venue& venue) {
    reader.expectMap(&root, "a venue", venueKeys());
    take(venue.monitor, reader.text(root.find("monitor")));
    take(venue.flashLimiter, reader.flag(root.find("flash_limiter")));
    take(venue.adaptiveResolution, reader.flag(root.find("adaptive_resolution")));
    if (const std::optional<Value> lag =
            reader.value(root.find("lag"), SpecGroup{}.number("lag", 0, {}, {-2000, 2000}, "").in("ms"), {})) {
        venue.lagMilliseconds = std::get<double>(*lag);
    }
    readProjection(reader, root, venue.projection);
    readConnections(reader, root, venue);
}

VenueFiles loadVenue(const Path& file, Diagnostics& diagnostics) {
    const auto read = [&diagnostics](const Path& path, Venue& venue) {
        Reader reader(path, diagnostics);
        if (const std::optional<Node> root = reader.load()) readVenue(reader, *root, venue);
    };
    VenueFiles venue;
    if (!file.empty()) read(file, venue.written);
    venue.adjusted = venue.written;
    venue.adjustments = file.empty() ? configFolder() / "venue.yaml" : Path(file).replace_extension(".adjusted.yaml");
    if (std::error_code ignored; std::filesystem::exists(venue.adjustments, ignored))
        read(venue.adjustments, venue.adjusted);
    return venue;
}

std::string adjustmentsText(const VenueFiles& venue) {
    const Node written = venueNode(venue.written);
    const Node adjusted = venueNode(venue.adjusted);
    Node root = Node::map();
    root.add("version", "1");
    for (std::size_t at = 0; at < adjusted.items.size(); ++at) {
        if (yaml::write(adjusted.items[at]) != yaml::write(written.items[at]))
            root.add(adjusted.keys[at].text, adjusted.items[at]);
    }
    return "# Adjusted in the panel, which rewrites this file. Copy it to start a venue file of your own.\n" +
           yaml::write(root) + "\n";
}

}  // namespace pvj

#include "formats/venue/shape_nodes.hpp"

#include <fmt/core.h>

namespace pvj {

std::optional<Point> readPoint(Reader& reader, const yaml::Node* node, Range limits) {
    const std::optional<Range> pair = reader.range(node, limits);
    return pair ? std::optional(Point{pair->low, pair->high}) : std::nullopt;
}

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
        for (const yaml::Node& point : row.items)
            mesh.points.push_back(readPoint(reader, &point, kPointReach).value_or(Point{}));
    }
    return mesh;
}

Crop readCrop(Reader& reader, const yaml::Node* node, std::string_view what, double leastSide) {
    constexpr double kRounding = 1e-3;
    if (node == nullptr) return {};
    if (node->type != yaml::Node::Type::List || node->items.size() != 4) {
        reader.error(
            *node,
            fmt::format("{} is left, top, width and height as shares of the canvas, as in [0, 0, 0.55, 1]", what));
        return {};
    }
    const auto share = [&](std::size_t index, double least) {
        return reader.number(&node->items[index], {least, 1}).value_or(least);
    };
    const Crop crop{share(0, 0), share(1, 0), share(2, leastSide), share(3, leastSide)};
    if (std::max(crop.right(), crop.bottom()) > 1 + kRounding)
        reader.error(*node, "this reaches past the canvas; its last two numbers are its width and height");
    return crop;
}

std::optional<PixelPlace> readPixelPlace(Reader& reader, const yaml::Node* node, std::optional<Size> size) {
    if (node == nullptr) return std::nullopt;
    const std::size_t count = node->type == yaml::Node::Type::List ? node->items.size() : 0;
    if (count != 4 && (count != 2 || !size)) {
        reader.error(*node, "this is left, top, width and height in whole pixels, as in [0, 0, 384, 192]");
        return std::nullopt;
    }
    const auto pixels = [&](std::size_t index, int least) {
        return reader.integer(&node->items[index], {1.0 * least, PixelPlace::kFurthest}).value_or(least);
    };
    if (count == 4) size = Size{pixels(2, 1), pixels(3, 1)};
    return PixelPlace{.left = pixels(0, 0), .top = pixels(1, 0), .width = size->width, .height = size->height};
}

Masks readMasks(Reader& reader, const yaml::Node& output) {
    Masks masks;
    masks.softness = reader.number(output.find("mask_softness"), Masks::kSoftness).value_or(masks.softness);
    for (const yaml::Node& polygon : Reader::items(reader.limited(output, "masks", Masks::kMost))) {
        const std::size_t count = polygon.items.size();
        if (count < Masks::kFewestPoints || count > Masks::kMostPoints) {
            reader.error(polygon, fmt::format("`masks` is a list of masks, each with {} to {} points, as in "
                                              "[[[0.4, 1], [0.5, 0.7], [0.6, 1]]]",
                                              Masks::kFewestPoints, Masks::kMostPoints));
            break;
        }
        PointList& points = masks.polygons.emplace_back();
        for (const yaml::Node& point : polygon.items)
            points.push_back(readPoint(reader, &point, kPointReach).value_or(Point{}));
    }
    return masks;
}

yaml::Node roundedNode(double number) {
    return yaml::Node::plain(toText(ParamSpec{}, number));
}

yaml::Node numbersNode(std::initializer_list<double> numbers) {
    yaml::Node list = yaml::Node::list(true);
    for (const double number : numbers) list.items.push_back(roundedNode(number));
    return list;
}

yaml::Node pointsNode(std::span<const Point> points) {
    yaml::Node list = yaml::Node::list(true);
    for (const Point& point : points) list.items.push_back(numbersNode({point.x, point.y}));
    return list;
}

yaml::Node boxNode(const Crop& crop) {
    return numbersNode({crop.left, crop.top, crop.width, crop.height});
}

yaml::Node boxNode(const PixelPlace& box) {
    return numbersNode({1.0 * box.left, 1.0 * box.top, 1.0 * box.width, 1.0 * box.height});
}

}  // namespace pvj

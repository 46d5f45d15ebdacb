#pragma once

#include "formats/yaml/reader.hpp"
#include "venue/venue.hpp"

// The points, boxes and polygons of a venue file, in both directions.
namespace pvj {

std::optional<Point> readPoint(Reader& reader, const yaml::Node* node, Range limits);
/// An empty list is no mesh.
std::optional<Mesh> readMesh(Reader& reader, const yaml::Node& node);
/// `what` names it in a message, as "a crop".
Crop readCrop(Reader& reader, const yaml::Node* node, std::string_view what, double leastSide);
/// With a `size`, the last two numbers may be left out.
std::optional<PixelPlace> readPixelPlace(Reader& reader, const yaml::Node* node, std::optional<Size> size);
/// From the keys `masks` and `mask_softness` of an output.
Masks readMasks(Reader& reader, const yaml::Node& output);

yaml::Node roundedNode(double number);
yaml::Node numbersNode(std::initializer_list<double> numbers);
yaml::Node pointsNode(std::span<const Point> points);
yaml::Node boxNode(const Crop& crop);
yaml::Node boxNode(const PixelPlace& box);

}  // namespace pvj

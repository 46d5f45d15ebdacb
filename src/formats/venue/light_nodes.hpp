#pragma once

#include "formats/yaml/reader.hpp"
#include "venue/lights.hpp"

// A venue's `lights` and `desk`, in both directions.
namespace pvj {

std::vector<StageLight> readLights(Reader& reader, const yaml::Node& list);
/// `off` is no desk.
std::optional<DeskSettings> readDesk(Reader& reader, const yaml::Node& node);

yaml::Node lightsNode(const std::vector<StageLight>& lights);
yaml::Node deskNode(const std::optional<DeskSettings>& desk);

}  // namespace pvj

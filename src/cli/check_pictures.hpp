#pragma once

#include "formats/yaml/reader.hpp"
#include "media/inspection.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// Reads every picture and clip of a set on all cores, and warns of each that will not be shown as it should be.
void checkPictures(Reader& reader, const yaml::Node& root, const SetWithValues& show, Thoroughness thoroughness);

}  // namespace pvj

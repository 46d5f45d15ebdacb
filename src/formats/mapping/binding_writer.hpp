#pragma once

#include "control/binding.hpp"
#include "formats/yaml/tree.hpp"

namespace pvj {

/// The keys of a binding that say which control it listens to.
yaml::Node sourceNode(const ControlSource& source);
yaml::Node bindingNode(const Binding& binding);
/// A whole mapping file.
std::string learnedMappingText(const Mapping& mapping);

}  // namespace pvj

#pragma once

#include "isf/header_node.hpp"
#include "isf/shader_file.hpp"

namespace pvj {

/// One entry of a header's INPUTS. Nothing if it is of no use, which has been reported. What the file leaves out is
/// filled in as the format's own reference host does it, so that a shader looks the same here.
std::optional<ShaderInput> readIsfInput(const HeaderNode& node);

/// Whether the text can be the name of a uniform. If not, that has been reported.
bool expectUniformName(const HeaderNode& node, const std::string& name);

}  // namespace pvj

#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The effects on a layer or, with an empty name, on the whole picture, under a heading that folds them away.
void drawEffectChain(const PanelFrame& frame, const std::vector<ShaderUse>& chain, const std::string& layer);
/// The inputs of a generator or a transition. Nothing if it has no file.
void drawOtherShader(const PanelFrame& frame, const std::string& role, const ShaderUse& use, const ShaderPlace& place);

}  // namespace pvj

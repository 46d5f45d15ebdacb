#pragma once

#include <string>
#include <vector>
#include "panel/panel_frame.hpp"

namespace pvj {

// Rows of parameters, as every part of the inspector shows them.

/// Whether it does nothing with the values that the others have now.
bool isIdle(const PanelFrame& frame, ParamId id);
/// Whether it can have a row: it can be set, and has no widget of its own elsewhere.
bool hasRow(const ParamSpec& spec);

void drawParameterRow(const PanelFrame& frame, ParamId id);
/// Over as many columns as fit. Those that are idle are left out.
void drawParameterRows(const PanelFrame& frame, std::vector<ParamId> ids);

/// The rows of one group among `ids`, but for those that are shown elsewhere.
std::vector<ParamId> rowsOfGroup(const PanelFrame& frame, const std::string& group, Schema::IdRange ids,
                                 const std::vector<ParamId>& elsewhere = {});
/// The same under a heading that folds them away. There is none if all are idle.
void drawFoldedGroup(const PanelFrame& frame, const std::string& group, Schema::IdRange ids,
                     const std::vector<ParamId>& elsewhere = {});

}  // namespace pvj

#pragma once

#include <vector>

#include "picture/picture.hpp"

namespace pvj {

/// The frames side by side, row by row, with thin grey lines between them. They must all have the same size, and there
/// must be at least one.
Image contactSheetOf(const std::vector<Image>& frames, int columns);

}  // namespace pvj

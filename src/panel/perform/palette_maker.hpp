#pragma once

#include <optional>

#include <vector>
#include "base/color.hpp"
#include "picture/source_spec.hpp"

namespace pvj {

struct PanelFrame;

/// Makes a palette from a picture as soon as the panel has loaded it, and puts that palette on the wall.
class PaletteMaker {
public:
    void makeFrom(const SourceSpec& picture) { wanted_ = picture; }
    /// Once a panel frame.
    void update(const PanelFrame& frame);

private:
    std::optional<SourceSpec> wanted_;
};

/// Adds a palette under a free name near `name`, and chooses it.
void addAndChoosePalette(const PanelFrame& frame, const std::string& name, const std::vector<Color>& colors);

}  // namespace pvj

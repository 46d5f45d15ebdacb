#include "show/plan/frame_plan.hpp"

#include "params/param_table.hpp"

namespace pvj {

LayerValues LayerValues::cleanOverlay() {
    LayerValues values;
    const std::vector<ParamSpec>& specs = ParamTable::layer().specs();
    for (std::size_t row = 0; row < specs.size(); ++row) values.setRow(row, specs[row].defaultValue);
    values["shape"] = static_cast<double>(WindowShape::None);
    values["overlay"] = 1;
    values["aspect"] = 1;
    values["fog_density"] = 0;
    values["clean_edge"] = 1;
    return values;
}

}  // namespace pvj

#pragma once

#include <string>
#include "panel/edit/layer_handles.hpp"
#include "panel/edit/part_list.hpp"
#include "panel/parts/show_column.hpp"

namespace pvj {

/// The page on which a look is built.
///
///     preview, with handles | what can be | the inspector, for
///     mix                   | selected    | what is selected
///     scenes                |             |
class EditPage {
public:
    void draw(const PanelFrame& frame, ShowColumn& column);

private:
    void drawInspector(const PanelFrame& frame);

    LayerHandles handles_;
    Subject subject_ = Subject::Layer;
    std::string search_;
    std::string look_;
    std::size_t layerCount_ = 0;  ///< Of that look, in the last frame.
};

}  // namespace pvj

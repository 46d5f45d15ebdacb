#include "panel/perform/palette_maker.hpp"

#include "panel/panel_frame.hpp"
#include "show/palette/palette_making.hpp"
#include "show/palette/palettes.hpp"

namespace pvj {

void addAndChoosePalette(const PanelFrame& frame, const std::string& name, const std::vector<Color>& colors) {
    const std::string fresh = freshTypedName(palettesOf(*frame.show.liveSet), name);
    frame.edit(PutPalette{{.name = fresh, .colors = colors}});
    frame.widgets.send(kCurrentPalette, fresh);
}

// A file that cannot be read has been named in a warning by then.
void PaletteMaker::update(const PanelFrame& frame) {
    if (!wanted_) return;
    const PictureStatus status = frame.thumbnails.colorsOf(*wanted_);
    if (status.isReady()) addAndChoosePalette(frame, actNameFor(wanted_->name), paletteOf(status.colors));
    if (status.state != PictureStatus::State::Loading) wanted_.reset();
}

}  // namespace pvj

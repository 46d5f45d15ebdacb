#pragma once

#include "display/output_windows.hpp"
#include "panel/dialogs/file_dialog.hpp"
#include "panel/dialogs/look_gallery.hpp"
#include "panel/dialogs/shader_gallery.hpp"
#include "panel/dialogs/unsaved_dialog.hpp"
#include "panel/files/media_browser.hpp"
#include "panel/files/missing_files.hpp"
#include "panel/perform/palette_maker.hpp"
#include "panel/widgets/font_picker.hpp"
#include "panel/widgets/parameter_widgets.hpp"

namespace pvj {

enum class Page { Sets, Perform, Edit, Media, Devices, Venue, Takes };

/// What each part of the panel draws with, for one frame. It reads `show`, and changes things by posting requests.
struct PanelFrame {
    const ShowView& show;
    EngineClient& engine;
    ParameterWidgets& widgets;
    TextFields& fields;
    MappingMode& mapping;
    FontPicker& fonts;
    MediaBrowser& media;
    const MissingFiles& missing;
    FileDialog& files;
    UnsavedDialog& unsaved;
    ShaderGallery& gallery;
    LookGallery& looks;
    Thumbnails& thumbnails;
    PaletteMaker& palettes;
    Desktop& desktop;
    const OutputWindows& outputs;
    Page& page;  ///< The one that is shown. Any part may turn to another.

    /// From 0; nothing in a set without layers.
    std::optional<std::size_t> selected() const { return show.selectedLayer(); }
    /// All that one click or drag changes is one undo step.
    void adjustVenue(const Venue& venue) const {
        if (venue != show.venue)
            engine.post(request::AdjustVenue{show.venue, venue, ImGui::GetIO().MouseClickedTime[0]});
    }
    void edit(ShowEdit change) const { engine.post(request::Edit{std::move(change)}); }
};

}  // namespace pvj

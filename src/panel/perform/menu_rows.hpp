#pragma once

#include "panel/panel_frame.hpp"

/// Rows that the menus of the Perform page's pads have in common. Each is a caption and a control.
namespace pvj::menu {

/// Of a row's control.
inline float controlWidth() {
    return ui::em(11);
}

/// A drop-down list. Returns the place of the option that was picked.
std::optional<std::size_t> pickPlace(const char* label, const std::string& current,
                                     const std::vector<std::string>& options);
/// The same, but it returns the option.
std::optional<std::string> pick(const char* label, const std::string& current, const std::vector<std::string>& options);
/// A text field, which tests know as `name`. Returns the new text once it is done.
std::optional<std::string> text(const PanelFrame& frame, const char* label, const std::string& name,
                                const std::string& current);
/// A row of colours, after one that stands for none. Returns whether one was clicked.
bool pickColor(const char* label, std::optional<Color>& color);
/// "Move earlier" and "Move later", for one of `count` things. Returns by how many places it is to move.
std::optional<int> move(std::size_t index, std::size_t count);

}  // namespace pvj::menu

#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

// What can be made of files and folders that the performer has chosen, by a drop, a menu or a question to the browser.

using ChosenFiles = MediaBrowser::Files;

/// Each folder becomes an act, and the single files make one more.
void addActsOf(EngineClient& engine, const ChosenFiles& files);
void addLayerOf(EngineClient& engine, const ChosenFiles& files, LayerPreset preset = LayerPreset::Portal);
/// A title of each picture. Folders are passed over.
void addTitlesOf(EngineClient& engine, const ChosenFiles& files, TitleStyle style);
/// A new title leaves by itself, since a name that nobody takes away must not stay for the rest of the night.
TitleDescription newTitle(TitleStyle style);
TitleStyle chosenTitleStyle(const ShowView& show);

// Each of these asks the browser for the files.
void askForAct(const PanelFrame& frame);
void askForLayer(const PanelFrame& frame, LayerPreset preset);
void askForOneFile(const PanelFrame& frame, const std::string& words, const std::function<void(const Path&)>& answer);

// Each of these makes the item just drawn a place to drop files on.
void takeDropForPlaylist(const PanelFrame& frame, const std::string& playlist, const std::string& shownName);
void takeDropForLayer(const PanelFrame& frame, const LayerDescription& layer);
void takeDropForNewAct(const PanelFrame& frame);

/// With its menu of presets.
void drawAddLayerButton(const PanelFrame& frame);
/// All uses, inside an open popup. Returns whether one was chosen.
bool drawUsesMenu(const PanelFrame& frame, const ChosenFiles& files);

}  // namespace pvj

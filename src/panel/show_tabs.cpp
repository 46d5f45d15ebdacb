// The tabs that shape the show.
#include <fmt/core.h>

#include "base/text.hpp"
#include "panel/views.hpp"
#include "picture/media_names.hpp"
#include "show/edits.hpp"
#include "show/layers/playlist.hpp"

namespace pvj {
namespace {

using ui::em;
constexpr const char* kNoLayer = "This set has no layers yet. Choose \"Add a layer\", on the left.";

std::size_t columnsThatFit(float width) {
    return static_cast<std::size_t>(std::max(ImGui::GetContentRegionAvail().x / width, 1.0F));
}

/// The groups in order, spread over as many columns as fit.
void drawGroups(const View& view, const std::vector<std::string_view>& groups, ParamId first, ParamId last) {
    const std::size_t columns = std::min<std::size_t>(columnsThatFit(em(15)), 3);
    if (!ImGui::BeginTable("groups", static_cast<int>(columns), ImGuiTableFlags_PadOuterX)) return;
    const std::size_t perColumn = (groups.size() + columns - 1) / columns;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        if (index % perColumn == 0) ImGui::TableNextColumn();
        view.widgets.group(groups[index], first, last);
    }
    ImGui::EndTable();
}

void drawTiming(const View& view, const PlaylistDescription& playlist) {
    const auto offer = [&](const char* label, const std::string& current, std::string_view options,
                           void (*take)(PlaylistDescription&, const std::string&)) {
        ImGui::SameLine(0, em(1));
        ui::text(label, ui::kQuiet);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(em(6.5F));
        if (!ImGui::BeginCombo((std::string("##") + label).c_str(), current.c_str(), ImGuiComboFlags_HeightLarge))
            return;
        for (const std::string& option : split(options, ',')) {
            if (!ImGui::Selectable(option.c_str(), option == current)) continue;
            view.desk.edit([name = playlist.name, option, take](ShowDescription& show) {
                take(*std::ranges::find(show.playlists, name, &PlaylistDescription::name), option);
            });
        }
        ImGui::EndCombo();
    };
    offer("hold", playlist.hold ? toText(*playlist.hold) : "by hand",
          "by hand,1 beat,1 bar,2 bars,4 bars,8 bars,16 bars,5s,10s,30s",
          [](PlaylistDescription& edited, const std::string& option) { edited.hold = parseDuration(option); });
    offer("fade", toText(playlist.fade), "0s,0.25s,1s,3s,1 beat,1 bar,2 bars",
          [](PlaylistDescription& edited, const std::string& option) { edited.fade = *parseDuration(option); });
    offer("order", playlist.order == PlayOrder::Shuffle ? "shuffle" : "in order", "in order,shuffle",
          [](PlaylistDescription& edited, const std::string& option) {
              edited.order = option == "shuffle" ? PlayOrder::Shuffle : PlayOrder::Listed;
          });
}

void drawThumbnail(const View& view, const Layer& layer, const PlaylistDescription& playlist, std::int64_t item,
                   ImVec2 size) {
    const std::int64_t position = layer.track().position();
    const std::int64_t current = wrapIndex(position, static_cast<std::int64_t>(playlist.files.size()));
    const std::string& file =
        playlist.files[fileIndexAt(playlist, view.show().description().seed.value_or(0), position - current + item)];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(static_cast<int>(item));
    if (ImGui::InvisibleButton("cue", size)) view.widgets.send(layer.id("item"), static_cast<double>(item + 1));
    ImGui::PopID();
    double aspect = 1;
    const unsigned texture = view.desk.thumbnail(file, aspect);
    ui::picture(texture, aspect, corner, size);
    if (isMoving(file)) {
        const char* kind = isCamera(file) ? "camera" : "clip";
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, {corner.x + ImGui::CalcTextSize(kind).x + em(0.8F), corner.y + em(1.3F)}, IM_COL32(0, 0, 0, 180));
        ImGui::GetWindowDrawList()->AddText({corner.x + em(0.4F), corner.y + em(0.15F)}, IM_COL32_WHITE, kind);
    }
    if (item == current || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRect(corner, ImGui::GetItemRectMax(), item == current ? ui::kLive : ui::kAccent,
                                            0, 0, em(0.15F));
    if (ImGui::IsItemHovered()) ui::help(printable(Path(file).filename().string()));
}

void drawModulator(const View& view, std::size_t index) {
    const ModulatorDescription& modulator = view.show().description().modulators[index];
    const ParamId first = view.store().resolve("/mod/" + modulator.name + "/on")->id;
    const auto id = [first](ModulatorKey key) { return first + key.index; };
    const auto shape = static_cast<Modulator::Shape>(view.store().number(Target{id("shape")}));
    ImGui::PushID(static_cast<int>(index));
    ui::heading(modulator.name);
    ui::wrapped(join(modulator.targets, ", "));
    view.widgets.button(id("on"), "on", ui::kGood, {em(4), 0});
    ImGui::SameLine();
    if (ImGui::Button("Remove")) view.desk.edit([index](ShowDescription& show) { removeModulator(show, index); });
    for (ParamId row = id("shape"); row <= id("fire"); ++row) {
        const bool suits = row >= id("trigger") ? shape == Modulator::Shape::Envelope
                                                : shape <= Modulator::Shape::Envelope || row != id("phase");
        if (suits) view.widgets.row(row);
    }
    ImGui::PopID();
}

}  // namespace

void drawLayerTab(const View& view) {
    if (!view.selected()) return ui::wrapped(kNoLayer);
    std::vector<std::string_view> groups;
    for (const Spec& spec : kLayerTable) {
        // The controls for clips are on the Pictures tab.
        if (spec.group != "Clip" && (groups.empty() || groups.back() != spec.group)) groups.push_back(spec.group);
    }
    const ParamId first = view.store().firstOfLayer(*view.selected());
    drawGroups(view, groups, first, first + kLayerTable.size());
}

void drawMasterTab(const View& view) {
    drawGroups(view, {"Master", "Camera", "Tempo"}, 0, kGlobalTable.size());
    ui::text("Beat: " + view.status.tempo, ui::kQuiet);
}

void drawPicturesTab(const View& view) {
    if (!view.selected()) return ui::wrapped(kNoLayer);
    const Layer& layer = view.show().layers()[*view.selected()];
    const PlaylistDescription& playlist = view.show().playlistOf(*view.selected());
    view.widgets.choice(layer.id("playlist"), em(9));
    ImGui::SameLine();
    view.widgets.button(layer.id("previous"), "previous");
    ImGui::SameLine();
    view.widgets.button(layer.id("next"), "next");
    if (!playlist.name.empty()) drawTiming(view, playlist);

    view.widgets.slider(layer.id("clip_rate"), em(9), "clip rate  ");
    ImGui::SameLine();
    view.widgets.slider(layer.id("clip_beats"), em(9), "clip beats  ");
    ImGui::SameLine();
    view.widgets.button(layer.id("clip_pause"), "pause");
    ImGui::SameLine();
    view.widgets.button(layer.id("clip_restart"), "restart");

    ImGui::BeginChild("thumbnails");
    const auto columns = static_cast<std::int64_t>(columnsThatFit(em(9)));
    const auto count = static_cast<std::int64_t>(playlist.files.size());
    const float width =
        ImGui::GetContentRegionAvail().x / static_cast<float>(columns) - ImGui::GetStyle().ItemSpacing.x;
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>((count + columns - 1) / columns)); clipper.Step();) {
        for (std::int64_t item = clipper.DisplayStart * columns; item < std::min(clipper.DisplayEnd * columns, count);
             ++item) {
            if (item % columns != 0) ImGui::SameLine();
            drawThumbnail(view, layer, playlist, item, {width, std::round(width * 9 / 16)});
        }
    }
    ImGui::EndChild();
}

void drawScenesTab(const View& view) {
    const std::vector<SceneDescription>& scenes = view.show().description().scenes;
    const std::size_t count = scenes.size();
    if (ImGui::Button("Store the look as a new scene"))
        view.widgets.send(GlobalKey("/scene/store").index, static_cast<double>(count + 1));
    ImGui::SameLine(0, em(1.5F));
    view.widgets.button(GlobalKey("/autopilot/on").index, "Autopilot", ui::kGood);
    ImGui::SameLine();
    view.widgets.slider(GlobalKey("/autopilot/bars").index, em(9), "bars  ");
    ImGui::SameLine();
    view.widgets.choice(GlobalKey("/autopilot/order").index, em(6.5F));
    ImGui::Spacing();
    if (count == 0 || !ImGui::BeginTable("scenes", static_cast<int>(columnsThatFit(em(11))))) return;
    for (std::size_t index = 0; index < count; ++index) {
        ImGui::TableNextColumn();
        ImGui::PushID(static_cast<int>(index));
        const ParamId recall = view.store().resolve("/scene/" + scenes[index].name + "/recall")->id;
        const bool waiting = view.show().scenes().waiting() == index;
        const bool active = view.show().scenes().active() == index;
        view.widgets.button(
            recall,
            fmt::format("{}   {}", index + 1, scenes[index].values.empty() ? "(empty)" : scenes[index].name).c_str(),
            waiting ? ui::kLive : ui::kAccent, {-1, em(3.2F)}, active || waiting);
        ui::meter(waiting ? "waiting" : toText(scenes[index].fade), active ? view.store().number("/scene/progress") : 0,
                  ui::kAccent, -em(4.6F));
        ImGui::SameLine();
        if (ImGui::Button("Store", {-1, 0})) {
            view.desk.checkpoint();
            view.widgets.send(recall + SceneKey("store").index, 1.0);
        }
        ui::help("Makes this scene the look as it stands");
        ImGui::Spacing();
        ImGui::PopID();
    }
    ImGui::EndTable();
}

void drawMotionTab(const View& view) {
    const std::size_t count = view.show().description().modulators.size();
    if (count == 0)
        return ui::wrapped(
            "Nothing moves by itself yet. Right-click any slider to attach an LFO, a pulse on the beat, or an audio "
            "band.");
    if (!ImGui::BeginTable("modulators", static_cast<int>(columnsThatFit(em(15))), ImGuiTableFlags_PadOuterX)) return;
    for (std::size_t index = 0; index < count; ++index) {
        ImGui::TableNextColumn();
        drawModulator(view, index);
    }
    ImGui::EndTable();
}

}  // namespace pvj

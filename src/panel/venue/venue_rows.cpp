#include "panel/venue/venue_rows.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "venue/edge_blend.hpp"
#include "venue/outputs.hpp"
#include "venue/venue_keys.hpp"

namespace pvj {
namespace {

using ui::em;

/// Returns the index that was picked.
std::optional<std::size_t> pick(const std::string& name, const std::string& current,
                                const std::vector<std::string>& options) {
    rowLabel(name.c_str());
    return ui::combo(name.c_str(), current, options);
}

/// The output that is on that monitor now.
std::optional<std::size_t> outputOn(const PanelFrame& frame, const std::vector<VenueOutput>& outputs,
                                    const Monitor& monitor) {
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const OutputWindow* window = frame.outputs.find(outputs[index].name);
        const bool isFullscreen = window != nullptr && window->placement().mode == MonitorChoice::Mode::Fullscreen;
        if (isFullscreen && window->placement().monitor.name == monitor.name) return index;
    }
    return std::nullopt;
}

std::string noteOn(const PanelFrame& frame, const std::vector<VenueOutput>& outputs, const Monitor& monitor,
                   std::size_t chosen) {
    const std::optional<std::size_t> holder = outputOn(frame, outputs, monitor);
    if (holder && *holder != chosen) return "  (swaps with " + outputs[*holder].name + ")";
    if (!monitor.primary) return "";
    const bool isOneFree = frame.desktop.monitors().size() > outputs.size();
    return isOneFree ? "  (the panel moves to another)" : "  (covers this panel until Ctrl+P)";
}

/// An output that has the picked monitor gets this one's in return.
void drawMonitorChoice(const PanelFrame& frame, Venue& venue, std::size_t chosen) {
    const std::vector<Monitor>& monitors = frame.desktop.monitors();
    std::vector<VenueOutput> outputs = outputsOf(venue);
    std::vector<std::string> options;
    std::string ownMonitor = outputs[chosen].monitor;
    for (std::size_t index = 0; index < monitors.size(); ++index) {
        const Monitor& monitor = monitors[index];
        options.push_back(fmt::format("{}  {}  {}{}", index + 1, monitor.label(), toText(monitor.rect.size),
                                      noteOn(frame, outputs, monitor, chosen)));
        if (outputOn(frame, outputs, monitor) == chosen) ownMonitor = lastingName(monitors, index);
    }
    std::string current = "gone: choose one";
    const OutputWindow* window = frame.outputs.find(outputs[chosen].name);
    const MonitorChoice::Mode mode = window != nullptr ? window->placement().mode : MonitorChoice::Mode::Hidden;
    if (mode == MonitorChoice::Mode::Fullscreen) current = window->placement().monitor.label();
    if (mode == MonitorChoice::Mode::Window) current = "a window";

    const std::optional<std::size_t> picked = pick("monitor", current, options);
    if (!picked) return;
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const bool hasIt = outputOn(frame, outputs, monitors[*picked]) == index ||
                           findMonitor(monitors, outputs[index].monitor) == &monitors[*picked];
        if (hasIt) outputs[index].monitor = std::exchange(ownMonitor, "");
        if (index == chosen) outputs[index].monitor = lastingName(monitors, *picked);
        putOutput(venue, index, outputs[index]);
    }
}

void drawCanvasSize(const PanelFrame& frame, std::optional<Size>& size) {
    rowLabel("canvas");
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - em(0.2F);
    const std::string automatic = "auto: " + toText(frame.show.canvas);
    std::optional<std::string> typed =
        frame.fields.text("canvas size", size ? toText(*size) : "", width, automatic.c_str());
    ImGui::SameLine(0, em(0.2F));
    ImGui::SetNextItemWidth(ImGui::GetFrameHeight());
    const std::vector<std::string> sizes =
        split("auto 1024x768 1280x720 1920x1080 1920x1200 1080x1080 1080x1920 3840x1080 3840x2160", ' ');
    if (const std::optional<std::size_t> index = ui::combo("canvas", "", sizes)) typed = sizes[*index];
    if (!typed) return;
    const std::optional<Size> read = parseSize(trim(*typed));
    if (read && std::max(read->width, read->height) <= kMaxCanvasSide) size = read;
    if (trim(*typed).empty() || sameName(trim(*typed), "auto")) size.reset();
}

void drawKey(const PanelFrame& frame, const VenueKey& key, Venue& venue) {
    const std::string name(key.label);
    const Overloaded widgets{
        [&](bool* flag) { ImGui::Checkbox(name.c_str(), flag); },
        [&](double* number) {
            const double span = key.knob.high - key.knob.low;
            const int decimals = std::clamp(static_cast<int>(std::ceil(2.2 - std::log10(span))), 0, 3);
            rowLabel(name.c_str());
            ImGui::SliderScalar(("##" + name).c_str(), ImGuiDataType_Double, number, &key.knob.low, &key.knob.high,
                                fmt::format("%.{}f {}", decimals, key.unit).c_str(), ImGuiSliderFlags_AlwaysClamp);
            ui::name(name);
        },
        [&](int* degrees) {
            const auto quarters = pick(name, std::to_string(*degrees), split(kRotationNames, ' '));
            if (quarters) *degrees = 90 * static_cast<int>(*quarters);
        },
        [&](Fit* fit) {
            if (const auto index = pick(name, nameOf(*fit, kFitNames), split(kFitNames, ' ')))
                *fit = static_cast<Fit>(*index);
        },
        [&](ClipDecoder* decoder) {
            if (const auto index = pick(name, nameOf(*decoder, kDecoderNames), split(kDecoderNames, ' ')))
                *decoder = static_cast<ClipDecoder>(*index);
        },
        [&](std::optional<Size>* size) { drawCanvasSize(frame, *size); },
        [](auto* /*withoutWidget*/) {},
    };
    std::visit(widgets, key.field(venue));
    if (!key.help.empty()) ui::help(std::string(key.help));
    if (!std::holds_alternative<ClipDecoder*>(key.field(venue))) return;
    ImGui::PushTextWrapPos();
    ui::text(frame.show.clipDecoding, ui::kQuiet);
    ImGui::PopTextWrapPos();
    ui::name(frame.show.clipDecoding);
}

void drawKeysOfOutput(const PanelFrame& frame, Venue& holder, const std::function<bool(const VenueKey&)>& isWanted) {
    bool hasHeading = false;
    for (const VenueKey& key : venueKeys()) {
        if (key.label.empty() || !key.isOfOutput || !isWanted(key)) continue;
        if (key.section == "soft_edges" && !std::exchange(hasHeading, true)) ui::heading("Soft edges");
        drawKey(frame, key, holder);
    }
}

void drawPixelPlace(const PanelFrame& frame, const std::string& name, PixelPlace& box) {
    const float gap = em(0.15F);
    ImGui::AlignTextToFramePadding();
    ui::text(name);
    ImGui::SameLine(0, em(2.4F) - ImGui::GetItemRectSize().x);
    const float width = (ImGui::GetContentRegionAvail().x - 3 * gap) / 4;
    for (const auto& [side, pixels] : {std::pair("left", &box.left), std::pair("top", &box.top),
                                       std::pair("width", &box.width), std::pair("height", &box.height)}) {
        const Range limits{pixels == &box.left || pixels == &box.top ? 0.0 : 1.0, PixelPlace::kFurthest};
        if (const std::optional<double> typed = frame.fields.number(name + " " + side, *pixels, width))
            *pixels = static_cast<int>(std::lround(limits.clamp(*typed)));
        ui::help(fmt::format("{}, in pixels of the {}", side, name == "from" ? "canvas" : "output"));
        if (pixels != &box.height) ImGui::SameLine(0, gap);
    }
}

void drawSliceRows(const PanelFrame& frame, VenueOutput& output, std::size_t index) {
    const OutputSizes sizes = frame.show.sizesOf(output.name);
    Slice& slice = output.slices[index];
    ui::heading("This slice");
    rowLabel("name");
    if (const auto name = frame.fields.rename("slice name", namesOf(output.slices), slice.name, -1))
        slice.name = nameInAddress(*name);
    bool isInPixels = slice.to.has_value();
    const std::optional<Slice> otherWay = isInPixels ? storableInShares(slice, sizes) : inPixels(slice, sizes);
    ImGui::BeginDisabled(!otherWay);
    if (ImGui::Checkbox("Place it in pixels", &isInPixels)) slice = otherWay.value();
    ImGui::EndDisabled();
    ui::name("in pixels");
    ui::help("For an LED processor. Switch it off to pin each corner by itself.");
    if (slice.from) drawPixelPlace(frame, "from", *slice.from);
    if (slice.to) drawPixelPlace(frame, "to", *slice.to);
    if (isPixelForPixel(slice, sizes)) {
        ImGui::AlignTextToFramePadding();
        ui::text("Pixel for pixel", ui::kGood);
    } else if (slice.to && slice.projection.mesh.isEmpty() && ui::button("Make it pixel for pixel", {-1, 0})) {
        const Size size = slice.projection.beforeRotation(slice.to->size());
        slice = inPixels(slice, sizes);
        slice.from->width = size.width;
        slice.from->height = size.height;
        slice.from->left = std::max(std::min(slice.from->left, sizes.canvas.width - size.width), 0);
        slice.from->top = std::max(std::min(slice.from->top, sizes.canvas.height - size.height), 0);
    }
    changeAsVenue(slice, [&frame](Venue& holder) { drawKeysOfOutput(frame, holder, &VenueKey::isOfSlice); });
}

}  // namespace

void rowLabel(const char* words) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ui::text(words);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + em(6));
    ImGui::SetNextItemWidth(-1);
}

void drawOutputRows(const PanelFrame& frame, Venue& venue, std::size_t output, std::size_t slice) {
    ui::heading("This output");
    drawMonitorChoice(frame, venue, output);
    VenueOutput settings = outputsOf(venue)[output];
    if (!venue.outputs.empty()) {
        rowLabel("name");
        if (const auto name = frame.fields.rename("output name", namesOf(venue.outputs), settings.name, -1))
            settings.name = nameInAddress(*name);
    }
    const bool hasSlices = !settings.slices.empty();
    if (venue.outputs.size() > 1 && !hasSlices) {
        ImGui::Checkbox("Blend where it overlaps", &settings.blends);
        ui::name("blend");
        ui::help("Switch it off for a monitor, or a projector that lights another surface.");
    }
    const auto isWanted = [hasSlices](const VenueKey& key) {
        return !hasSlices || (!key.isOfSlice && key.name != "fit");
    };
    changeAsVenue(settings, [&](Venue& holder) { drawKeysOfOutput(frame, holder, isWanted); });
    if (hasSlices) drawSliceRows(frame, settings, slice);
    putOutput(venue, output, settings);
}

void drawRoomRows(const PanelFrame& frame, Venue& venue) {
    const auto blends = [](const EdgeBlend& blend) { return !blend.parts.empty(); };
    const bool hasBlend = std::ranges::any_of(edgeBlendsOf(venue), blends);
    if (!ImGui::BeginTable("room", 2)) return;
    for (const bool switches : {false, true}) {
        ImGui::TableNextColumn();
        for (const VenueKey& key : venueKeys()) {
            if (key.label.empty() || key.isOfOutput || (key.name.starts_with("blend_") && !hasBlend)) continue;
            if (std::holds_alternative<bool*>(key.field(venue)) == switches) drawKey(frame, key, venue);
        }
    }
    ImGui::EndTable();
}

}  // namespace pvj

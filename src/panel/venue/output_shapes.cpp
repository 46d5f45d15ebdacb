#include "panel/venue/output_shapes.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

using Tool = MoveHandle::Kind;
using ui::em;

void drawMeshButtons(const EditedOutput& edited, std::size_t slice) {
    const Mesh mesh = slicesOf(edited.output())[slice].projection.mesh;
    const std::vector<std::string> sizes = split("3x2 3x3 5x2 5x3 5x5 9x3 9x5 9x9 17x9", ' ');
    ImGui::SetNextItemWidth(em(7));
    const std::optional<std::size_t> picked =
        ui::combo("mesh size", mesh.isEmpty() ? "no mesh" : fmt::format("{}x{}", mesh.columns, mesh.rows), sizes);
    ui::help("Points across and down. Start with few: more take over the shape that you have made.");
    if (picked) {
        const std::vector<std::string> sides = split(sizes[*picked], 'x');
        edited.apply(ResizeMesh{.slice = slice, .columns = std::stoi(sides[0]), .rows = std::stoi(sides[1])});
    }
    if (mesh.isEmpty()) return;
    ui::sameLineIfFits("Remove the mesh");
    if (ui::button("Remove the mesh")) edited.apply(ResizeMesh{.slice = slice});
}

void showWholeCanvas(const EditedOutput& edited, std::size_t index) {
    VenueOutput output = edited.output();
    Slice slice = slicesOf(output)[index];
    slice.crop = {};
    if (slice.from) slice.from = PixelPlace::nearest({}, edited.sizes.canvas);
    putSlice(output, index, slice);
    putOutput(edited.venue, edited.index, output);
}

}  // namespace

void OutputShapes::useTool(Tool tool) {
    tool_ = tool;
    draft_.cancel();
    editor_.ring(tool == Tool::CropCorner ? std::nullopt : std::optional<std::size_t>(0));
}

void OutputShapes::drawTools() {
    for (const auto& [tool, label] : {std::pair(Tool::CropCorner, "Crop"), std::pair(Tool::Corner, "Corners"),
                                      std::pair(Tool::MeshPoint, "Mesh"), std::pair(Tool::MaskPoint, "Masks")}) {
        if (ui::lamp(label, tool_ == tool, ui::kAccent, {em(4.4F), 0})) useTool(tool);
        ImGui::SameLine(0, em(tool == Tool::MaskPoint ? 1 : 0.2F));
    }
}

void OutputShapes::drawSliceButtons(const EditedOutput& edited) {
    const std::vector<Slice> slices = edited.output().slices;
    if (!slices.empty()) {
        ImGui::SetNextItemWidth(em(8));
        slice_ = ui::combo("slices", slices[slice_].name, namesOf(slices), "slice ").value_or(slice_);
        ImGui::SameLine();
    }
    ImGui::BeginDisabled(slices.size() == kMaxSlices);
    if (ui::button("Add a slice")) {
        edited.apply(AddSlice{});
        slice_ = slices.size();
        editor_.ring(std::nullopt);
    }
    ImGui::EndDisabled();
    ui::help("For an LED processor or several screens in one signal. Each slice puts a part of the canvas in a place.");
    if (slices.empty()) return;
    ui::sameLineIfFits("Remove the slice");
    if (ui::button("Remove the slice")) edited.apply(RemoveSlice{slice_});
}

void OutputShapes::drawMaskButtons(const EditedOutput& edited) {
    VenueOutput output = edited.output();
    const std::size_t count = output.masks.polygons.size();
    ImGui::BeginDisabled(count == Masks::kMost);
    if (ui::lamp("Draw a mask", draft_.isDrawing(), ui::kLive)) draft_.isDrawing() ? draft_.cancel() : draft_.begin();
    ImGui::EndDisabled();
    if (count == 0 || draft_.isDrawing()) return;
    ui::sameLineIfFits("Remove the mask");
    const bool removesMask = ui::button("Remove the mask");

    const Range knob{0, 0.15};
    const double before = output.masks.softness;
    ImGui::SetNextItemWidth(em(9));
    ImGui::SliderScalar("##soft edge", ImGuiDataType_Double, &output.masks.softness, &knob.low, &knob.high,
                        "soft edge  %.3f", ImGuiSliderFlags_AlwaysClamp);
    ui::name("soft edge");
    if (output.masks.softness != before) putOutput(edited.venue, edited.index, output);
    const std::size_t point = editor_.ringed().value_or(0);
    ImGui::SameLine();
    if (ui::button("Add a point")) {
        edited.apply(AddMaskPoint{.mask = mask_, .after = point});
        editor_.ring(point + 1);
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!editor_.ringed());
    if (ui::button("Remove the point")) edited.apply(RemoveMaskPoint{.mask = mask_, .index = point});
    ImGui::EndDisabled();
    if (removesMask) edited.apply(RemoveMask{mask_});
}

void OutputShapes::drawToolButtons(const EditedOutput& edited) {
    if (tool_ == Tool::MaskPoint) return drawMaskButtons(edited);
    if (tool_ == Tool::CropCorner && ui::button("Whole canvas")) showWholeCanvas(edited, slice_);
    if (tool_ == Tool::Corner && ui::button("Reset corners")) edited.apply(ResetCorners{slice_});
    if (tool_ == Tool::MeshPoint) drawMeshButtons(edited, slice_);
    drawSliceButtons(edited);
}

void OutputShapes::keepChosenInLists(const VenueOutput& output) {
    slice_ = std::min(slice_, std::max<std::size_t>(output.slices.size(), 1) - 1);
    mask_ = std::min(mask_, std::max<std::size_t>(output.masks.polygons.size(), 1) - 1);
}

const char* OutputShapes::helpFor(const VenueOutput& output) const {
    if (draft_.isDrawing()) return "Click round what must stay dark, and then on the first point again.";
    if (tool_ == Tool::MaskPoint && output.masks.polygons.empty())
        return "A mask keeps the light off a face or a mirror.";
    if (tool_ == Tool::MeshPoint && slicesOf(output)[slice_].projection.mesh.isEmpty())
        return "A mesh bends the picture onto a curved screen. Choose how many points it has.";
    if (tool_ == Tool::MeshPoint || (tool_ == Tool::Corner && output.slices.empty()))
        return "Drag a point. The arrow keys nudge the ringed one by a pixel, or with Shift by ten.";
    return "Drag a shape or a point, with Ctrl not to snap. The arrow keys nudge by a pixel.";
}

void OutputShapes::draw(const PanelFrame& frame, Venue& venue, std::size_t output) {
    const std::string name = outputsOf(venue)[output].name;
    const EditedOutput edited{
        .venue = venue, .index = output, .sizes = frame.show.sizesOf(name), .showsTestCard = frame.show.testCard};
    keepChosenInLists(edited.output());
    const float secondLineEnd = ImGui::GetCursorPosY() + 2 * ImGui::GetFrameHeightWithSpacing();
    drawTools();
    drawToolButtons(edited);
    keepChosenInLists(edited.output());
    // The picture stays where it is, whichever buttons there are.
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), secondLineEnd));

    const bool isOnCanvas = tool_ == Tool::CropCorner;
    std::shared_ptr<const gl::FencedTexture> picture = frame.show.preview;
    if (!isOnCanvas) {
        frame.engine.post(request::PreviewOutput{name});
        const auto view = frame.show.outputs.find(name);
        picture = view != frame.show.outputs.end() ? view->second.preview : nullptr;
    }
    {
        const float height = std::max(ImGui::GetContentRegionAvail().y - em(10.4F), em(10));
        const PictureBox box(picture, (isOnCanvas ? edited.sizes.canvas : edited.sizes.window).aspect(), height);
        if (!draft_.isDrawing()) {
            editor_.draw(box, edited, tool_, tool_ == Tool::MaskPoint ? mask_ : slice_);
        } else if (const std::optional<PointList> points = draft_.draw(box)) {
            mask_ = edited.output().masks.polygons.size();
            edited.apply(AddMask{*points});
        }
    }
    ui::wrapped(helpFor(edited.output()));
}

}  // namespace pvj

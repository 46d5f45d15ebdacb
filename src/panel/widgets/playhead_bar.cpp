#include "panel/widgets/playhead_bar.hpp"

namespace pvj {

void drawPlayheadBar(const PanelFrame& frame, std::size_t layer, float width) {
    const ParameterStore& store = frame.show.store;
    const ParamId in = store.schema().layerParameter(layer, "clip_in");
    const ParamId out = store.schema().layerParameter(layer, "clip_out");
    const ParamId position = store.schema().layerParameter(layer, "clip_position");
    const float handle = ui::em(0.55F);
    ImGui::InvisibleButton("playhead", {std::max(width, 4 * handle), ImGui::GetFrameHeight()});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    // The handles stand outside the part that plays, so that a click just inside it seeks.
    const float start = low.x + handle;
    const float length = high.x - handle - start;
    const auto xOf = [&](ParamId id) { return start + length * static_cast<float>(store.number(Target{id})); };

    const float pointer = ImGui::GetIO().MousePos.x;
    int& dragged = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("dragged"));
    if (ImGui::IsItemActivated()) {
        const bool isOnIn = pointer <= xOf(in) && pointer >= xOf(in) - 1.5F * handle;
        const bool isOnOut = pointer >= xOf(out) && pointer <= xOf(out) + 1.5F * handle;
        dragged = static_cast<int>(isOnIn ? in : isOnOut ? out : position);
        if (isOnIn || isOnOut) frame.engine.post(request::Checkpoint{frame.show.addressOf(isOnIn ? in : out)});
    }
    const auto id = static_cast<ParamId>(dragged);
    const bool hasMoved = ImGui::GetIO().MouseDelta.x != 0 || (ImGui::IsItemActivated() && id == position);
    if (ImGui::IsItemActive() && hasMoved && (id == in || id == out || id == position)) {
        const Range allowed{id == out ? store.number(Target{in}) : 0, id == in ? store.number(Target{out}) : 1};
        frame.widgets.send(id, allowed.clamp((pointer - start) / length));
    }

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    draw.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    draw.AddRectFilled({xOf(in), low.y}, {xOf(out), high.y}, ImGui::GetColorU32(ImGuiCol_Header));
    draw.AddRectFilled({xOf(in) - handle, low.y}, {xOf(in), high.y}, ui::kAccent, rounding,
                       ImDrawFlags_RoundCornersLeft);
    draw.AddRectFilled({xOf(out), low.y}, {xOf(out) + handle, high.y}, ui::kAccent, rounding,
                       ImDrawFlags_RoundCornersRight);
    draw.AddRectFilled({xOf(position) - 1.5F, low.y}, {xOf(position) + 1.5F, high.y}, ui::kLive);
    frame.widgets.decorate(position);
}

}  // namespace pvj

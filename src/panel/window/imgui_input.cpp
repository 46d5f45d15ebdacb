#include "panel/window/imgui_input.hpp"

#include <array>

#include "panel/window/imgui_versions.hpp"

namespace pvj {
namespace {

// clang-format off
constexpr auto kImGuiKeys = std::to_array<std::pair<ImGuiKey, std::string_view>>({
    {ImGuiKey_Tab, "tab"}, {ImGuiKey_LeftArrow, "left"}, {ImGuiKey_RightArrow, "right"}, {ImGuiKey_UpArrow, "up"},
    {ImGuiKey_DownArrow, "down"}, {ImGuiKey_PageUp, "page_up"}, {ImGuiKey_PageDown, "page_down"},
    {ImGuiKey_Home, "home"}, {ImGuiKey_End, "end"}, {ImGuiKey_Insert, "insert"}, {ImGuiKey_Delete, "delete"},
    {ImGuiKey_Backspace, "backspace"}, {ImGuiKey_Space, "space"}, {ImGuiKey_Enter, "enter"},
    {ImGuiKey_Escape, "escape"}, {ImGuiKey_A, "a"}, {ImGuiKey_C, "c"}, {ImGuiKey_V, "v"}, {ImGuiKey_X, "x"},
    {ImGuiKey_Y, "y"}, {ImGuiKey_Z, "z"}});
// clang-format on

}  // namespace

// ImGui repeats a held key by itself. The desktop's repeats would take a frame each, and a click would wait behind
// them.
void ImGuiInput::add(const WindowEvent& event) {
    const bool isRepeat = event.type == WindowEvent::Type::Key && event.key.action == KeyEvent::Action::Repeat;
    if (!isRepeat) queued_.push_back(event);
}

void ImGuiInput::applyKey(const KeyEvent& event) {
    const bool isDown = event.action != KeyEvent::Action::Release;
    if (event.name == "ctrl") isCtrlDown_ = isDown;
    if (event.name == "shift") isShiftDown_ = isDown;
    ui::setModifiers(isCtrlDown_, isShiftDown_);
    for (const auto& [key, name] : kImGuiKeys) {
        if (name == event.name) ui::setKey(key, isDown);
    }
}

void ImGuiInput::apply(const WindowEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
        case WindowEvent::Type::PointerMoved:
            io.MousePos = {static_cast<float>(event.x), static_cast<float>(event.y)};
            break;
        case WindowEvent::Type::PointerLeft:
            if (!io.MouseDown[0]) io.MousePos = {-FLT_MAX, -FLT_MAX};
            break;
        case WindowEvent::Type::Button: io.MouseDown[std::min(event.code, 4U)] = event.down; break;
        case WindowEvent::Type::Wheel: io.MouseWheel += static_cast<float>(event.y); break;
        case WindowEvent::Type::Text: io.AddInputCharacter(event.code); break;
        case WindowEvent::Type::Key: applyKey(event.key); break;
        default: break;
    }
}

// ImGui sees one state a frame, so a move, a press and its release have to reach it in different frames. A frame gets
// any number of moves and letters, or else one button or command key. The rest waits for the next.
void ImGuiInput::feed() {
    bool hasPressed = false;
    bool hasMovedOrTyped = false;
    for (; !queued_.empty(); queued_.pop_front()) {
        const WindowEvent& event = queued_.front();
        const bool isCommandKey = event.type == WindowEvent::Type::Key && event.key.name.size() > 1;
        const bool isPress = event.type == WindowEvent::Type::Button || isCommandKey || event.withCtrl;
        if (hasPressed && event.type != WindowEvent::Type::Text) return;
        if (isPress && hasMovedOrTyped) return;
        hasMovedOrTyped =
            hasMovedOrTyped || event.type == WindowEvent::Type::PointerMoved || event.type == WindowEvent::Type::Text;
        hasPressed = hasPressed || isPress;
        apply(event);
    }
}

}  // namespace pvj

#include "panel/imgui_input.hpp"

#include <imgui.h>

#include "input/keys.hpp"

namespace pvj {

ImGuiInput::ImGuiInput() : keys_(keyNames()) {
    // clang-format off
    const std::initializer_list<std::pair<ImGuiKey, const char*>> names{
        {ImGuiKey_Tab, "tab"}, {ImGuiKey_LeftArrow, "left"}, {ImGuiKey_RightArrow, "right"}, {ImGuiKey_UpArrow, "up"},
        {ImGuiKey_DownArrow, "down"}, {ImGuiKey_PageUp, "page_up"}, {ImGuiKey_PageDown, "page_down"},
        {ImGuiKey_Home, "home"}, {ImGuiKey_End, "end"}, {ImGuiKey_Insert, "insert"}, {ImGuiKey_Delete, "delete"},
        {ImGuiKey_Backspace, "backspace"}, {ImGuiKey_Space, "space"}, {ImGuiKey_Enter, "enter"},
        {ImGuiKey_Escape, "escape"}, {ImGuiKey_A, "a"}, {ImGuiKey_C, "c"}, {ImGuiKey_V, "v"}, {ImGuiKey_X, "x"},
        {ImGuiKey_Y, "y"}, {ImGuiKey_Z, "z"}};
    // clang-format on
    for (const auto& [key, name] : names) ImGui::GetIO().KeyMap[key] = keyCode(name);
}

int ImGuiInput::keyCode(std::string_view name) const {
    return static_cast<int>(std::ranges::find(keys_, name) - keys_.begin());
}

void ImGuiInput::apply(const WindowEvent& event) const {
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
        case WindowEvent::Type::Key:
            io.KeysDown[keyCode(event.key.name)] = event.key.action != KeyEvent::Action::Release;
            io.KeyCtrl = io.KeysDown[keyCode("ctrl")];
            io.KeyShift = io.KeysDown[keyCode("shift")];
            break;
        default: break;
    }
}

// ImGui sees one state a frame, so a move, a press and its release have to reach it in different frames. A frame gets
// any number of moves and letters, or else one button or command key. The rest waits for the next.
void ImGuiInput::feed() {
    bool hasPressed = false;
    bool hasMoved = false;
    for (; !queued_.empty(); queued_.pop_front()) {
        const WindowEvent& event = queued_.front();
        const bool isCommandKey = event.type == WindowEvent::Type::Key && event.key.name.size() > 1;
        const bool isPress = event.type == WindowEvent::Type::Button || isCommandKey || event.withCtrl;
        if (hasPressed && event.type != WindowEvent::Type::Text) return;
        if (isPress && (hasMoved || !ImGui::GetIO().InputQueueCharacters.empty())) return;
        hasMoved = hasMoved || event.type == WindowEvent::Type::PointerMoved;
        hasPressed = hasPressed || isPress;
        apply(event);
    }
}

}  // namespace pvj

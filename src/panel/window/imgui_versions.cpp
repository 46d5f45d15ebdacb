#include "panel/window/imgui_versions.hpp"

#include <bit>
#include <cstdint>

namespace pvj::ui {

#if IMGUI_VERSION_NUM < 18700

void setKey(ImGuiKey key, bool isDown) {
    ImGui::GetIO().KeyMap[key] = key;
    ImGui::GetIO().KeysDown[key] = isDown;
}

void setModifiers(bool ctrl, bool shift) {
    ImGui::GetIO().KeyCtrl = ctrl;
    ImGui::GetIO().KeyShift = shift;
}

bool isKeyPressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
}

#else

void setKey(ImGuiKey key, bool isDown) {
    // ImGuiInput already spreads events over frames.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
    ImGui::GetIO().AddKeyEvent(key, isDown);
}

void setModifiers(bool ctrl, bool shift) {
    setKey(ImGuiMod_Ctrl, ctrl);
    setKey(ImGuiMod_Shift, shift);
}

bool isKeyPressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(key);
}

#endif

ImTextureID textureId(unsigned glTexture) {
    return std::bit_cast<ImTextureID>(std::uintptr_t{glTexture});
}

unsigned glTextureOf(ImTextureID texture) {
    return static_cast<unsigned>(std::bit_cast<std::uintptr_t>(texture));
}

}  // namespace pvj::ui

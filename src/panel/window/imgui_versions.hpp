#pragma once

#include <imgui.h>

// All that differs between the versions of Dear ImGui that the panel is built with. Before 1.87 the program keeps a
// table of keys for it. From then on it takes events.
namespace pvj::ui {

void setKey(ImGuiKey key, bool isDown);
void setModifiers(bool ctrl, bool shift);
/// In this frame, or by repeating.
bool isKeyPressed(ImGuiKey key);
ImTextureID textureId(unsigned glTexture);
unsigned glTextureOf(ImTextureID texture);

}  // namespace pvj::ui

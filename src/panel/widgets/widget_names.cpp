#include "panel/widgets/widget_names.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <cstdlib>
#include <utility>

#include "base/text.hpp"

namespace pvj {

WidgetNames::WidgetNames() {
    if (const char* file = std::getenv("PORTALVJ_WIDGETS")) file_ = file;
}

void WidgetNames::add(const std::string& name) {
    if (ImGui::IsItemVisible()) add(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void WidgetNames::add(const std::string& name, ImVec2 low, ImVec2 high) {
    if (file_.empty()) return;
    ImRect seen(low, high);
    seen.ClipWithFull(ImGui::GetCurrentWindow()->ClipRect);
    lines_ += fmt::format("{:.0f} {:.0f} {:.0f} {:.0f} {}\n", seen.Min.x, seen.Min.y, seen.GetWidth(), seen.GetHeight(),
                          printable(name));
}

void WidgetNames::finishFrame() {
    std::string lines = std::exchange(lines_, "");
    if (lines == written_) return;
    written_ = std::move(lines);
    writeFileWhole(file_, written_);
}

}  // namespace pvj

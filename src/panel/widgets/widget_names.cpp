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
    if (file_.empty() || !ImGui::IsItemVisible()) return;
    ImRect seen(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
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

#include "panel/dialogs/unsaved_dialog.hpp"

#include "base/text.hpp"
#include "panel/window/imgui_versions.hpp"

namespace pvj {

using ui::em;

void UnsavedDialog::save(const ShowView& view) {
    if (view.canSaveInPlace) return engine_.post(request::Save{});
    browser_.show(FileBrowser::Purpose::SaveAs, view);
}

void UnsavedDialog::open(const Path& set, const ShowView& view) {
    opens_ = set;
    if (!view.losesWorkByOpening) return goOn();
    stage_ = Stage::Asking;
}

void UnsavedDialog::quit(const ShowView& view) {
    opens_.clear();
    if (!view.hasUnsavedWork()) return goOn();
    stage_ = Stage::Asking;
    // It is the other look's set that is unsaved, and Save is for the one that is being edited.
    if (!view.edited().hasUnsavedWork)
        engine_.post(request::SetValue{.address = std::string(GlobalKey("/cue/controls").name()),
                                       .value = view.side == Side::Live ? 1.0 : 0.0});
}

void UnsavedDialog::goOn() {
    stage_ = Stage::Closed;
    engine_.post(opens_.empty() ? Request(request::Quit{}) : Request(request::OpenSet{opens_}));
}

void UnsavedDialog::drawQuestion(const ShowView& view) {
    ui::wrapped(printable(setTitle(view.setPath)) + " has changes that are not saved.",
                ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::Spacing();
    if (ui::lamp(view.canSaveInPlace ? "Save first" : "Save as first", true, ui::kAccent, {em(8), 0})) {
        save(view);
        stage_ = Stage::Saving;
    }
    ImGui::SameLine();
    if (ui::button("Don't save", {em(8), 0})) {
        if (opens_.empty()) engine_.post(request::AbandonWork{});
        goOn();
    }
    ImGui::SameLine();
}

void UnsavedDialog::draw(const ShowView& view) {
    if (stage_ == Stage::Saving && browser_.takeCancelled()) stage_ = Stage::Closed;
    if (stage_ == Stage::Saving && !view.edited().hasUnsavedWork) goOn();
    const char* title = opens_.empty() ? "End the show?###unsaved" : "Open another set?###unsaved";
    const bool isWanted = stage_ == Stage::Asking || (stage_ == Stage::Saving && !browser_.isOpen());
    if (isWanted && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    if (!ui::beginDialog(title, {em(26), 0})) return;

    if (stage_ == Stage::Asking) {
        drawQuestion(view);
    } else {
        ui::wrapped(view.failedSaves.empty() ? "Saving…" : view.failedSaves.front());
    }
    if (ui::button("Cancel", {em(6), 0}) || ui::isKeyPressed(ImGuiKey_Escape)) stage_ = Stage::Closed;
    if (stage_ == Stage::Closed || (stage_ == Stage::Saving && browser_.isOpen())) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace pvj

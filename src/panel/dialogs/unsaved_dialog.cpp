#include "panel/dialogs/unsaved_dialog.hpp"

#include "base/text.hpp"
#include "panel/window/imgui_versions.hpp"

namespace pvj {

using ui::em;

void UnsavedDialog::save() {
    then_ = Then::Nothing;
    engine_.post(request::Save{});
}

void UnsavedDialog::replaceSet(ShowRequest opening, const ShowView& view) {
    opening_ = std::move(opening);
    then_ = Then::Open;
    words_.clear();
    // If the other deck plays the same set, the work stays there.
    const bool staysOpen = view.cue && view.cue->setPath == view.live.setPath;
    if (!view.edited().hasUnsavedWork || staysOpen) return goOn();
    stage_ = Stage::AskingToSave;
}

void UnsavedDialog::quit(const ShowView& view) {
    then_ = Then::Quit;
    words_.clear();
    if (!view.hasUnsavedWork()) return goOn();
    stage_ = Stage::AskingToSave;
    // It is the other deck's set that is unsaved, and Save is for the one that is being edited.
    if (!view.edited().hasUnsavedWork)
        engine_.post(request::SetValue{.address = std::string(GlobalKey("/cue/controls").name()),
                                       .value = view.side == Side::Live ? 1.0 : 0.0});
}

void UnsavedDialog::goOn() {
    stage_ = Stage::Closed;
    if (then_ == Then::Quit) engine_.post(request::Quit{});
    if (then_ == Then::Open) engine_.post(opening_);
    then_ = Then::Nothing;
}

void UnsavedDialog::follow(const Reply& reply, const ShowView& view) {
    using Outcome = Reply::Outcome;
    if (reply.outcome == Outcome::NeedsFile) files_.showSaveAs(view);
    if (reply.outcome == Outcome::NeedsConsent || (reply.outcome == Outcome::Refused && stage_ == Stage::Saving)) {
        stage_ = reply.outcome == Outcome::Refused ? Stage::AskingToSave : Stage::AskingForConsent;
        words_ = reply.reason;
    }
}

void UnsavedDialog::drawQuestion(const ShowView& view) {
    ui::wrapped(printable(setTitle(view.setPath)) + " has changes that are not saved.",
                ImGui::GetColorU32(ImGuiCol_Text));
    if (!words_.empty()) ui::wrapped(printable(words_), ui::kLive);
    ImGui::Spacing();
    const bool needsFile = view.setFile->placeToSave.empty() || !words_.empty();
    if (ui::lamp(needsFile ? "Save as first" : "Save first", true, ui::kAccent, {em(8), 0})) {
        if (needsFile) files_.showSaveAs(view);
        if (!needsFile) engine_.post(request::Save{});
        stage_ = Stage::Saving;
    }
    ImGui::SameLine();
    if (ui::button("Don't save", {em(8), 0})) {
        engine_.post(request::AbandonWork{});
        goOn();
    }
    ImGui::SameLine();
}

void UnsavedDialog::drawConsent(const ShowView& view) {
    ui::wrapped(words_, ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::Spacing();
    const bool savesHere = ui::lamp("Save over it", true, ui::kAccent, {em(8), 0});
    ImGui::SameLine();
    const bool savesElsewhere = ui::button("Another file", {em(8), 0});
    ImGui::SameLine();
    if (savesHere) engine_.post(request::Save{.hasConsent = true});
    if (savesElsewhere) files_.showSaveAs(view);
    if (savesHere || savesElsewhere) stage_ = then_ == Then::Nothing ? Stage::Closed : Stage::Saving;
}

void UnsavedDialog::draw(const ShowView& view) {
    if (!opensSoon_.empty()) open(std::exchange(opensSoon_, {}), view);
    for (const Reply& reply : engine_.takeReplies()) follow(reply, view);
    if (stage_ == Stage::Saving && files_.takeCancelled()) stage_ = Stage::Closed;
    if (stage_ == Stage::Saving && !view.edited().hasUnsavedWork) goOn();
    constexpr std::array kQuestions{"Save the set?###unsaved", "Open another set?###unsaved",
                                    "End the show?###unsaved"};
    const char* title = kQuestions.at(static_cast<std::size_t>(then_));
    const auto isWanted = [this] { return stage_ != Stage::Closed && !(stage_ == Stage::Saving && files_.isOpen()); };
    if (isWanted() && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    if (!ui::beginDialog(title, {em(26), 0})) return;

    if (stage_ == Stage::AskingToSave) {
        drawQuestion(view);
    } else if (stage_ == Stage::AskingForConsent) {
        drawConsent(view);
    } else {
        ui::wrapped(view.failedSaves.empty() ? "Saving…" : view.failedSaves.front());
    }
    if (ui::button("Cancel", {em(6), 0}) || ui::isKeyPressed(ImGuiKey_Escape)) stage_ = Stage::Closed;
    if (!isWanted()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace pvj

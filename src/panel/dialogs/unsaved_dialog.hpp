#pragma once

#include "panel/dialogs/file_dialog.hpp"

namespace pvj {

/// The questions round saving: what is to become of unsaved work before a quit or an opening, and whatever the engine
/// asks in reply to Save.
class UnsavedDialog {
public:
    UnsavedDialog(EngineClient& engine, FileDialog& files) : engine_(engine), files_(files) {}

    void save();
    // Each of these asks first if there is something to lose.
    void open(const Path& set, const ShowView& view) { replaceSet(request::OpenSet{set}, view); }
    void replaceSet(ShowRequest opening, const ShowView& view);
    /// The same as `open`, when this is next drawn.
    void openSoon(const Path& set) { opensSoon_ = set; }
    void quit(const ShowView& view);
    bool isAskingToQuit() const { return stage_ != Stage::Closed && then_ == Then::Quit; }

    void draw(const ShowView& view);

private:
    enum class Stage { Closed, AskingToSave, AskingForConsent, Saving };
    /// What follows once the work is saved or given up.
    enum class Then { Nothing, Open, Quit };

    void goOn();
    void follow(const Reply& reply, const ShowView& view);
    void drawQuestion(const ShowView& view);
    void drawConsent(const ShowView& view);

    EngineClient& engine_;
    FileDialog& files_;
    Stage stage_ = Stage::Closed;
    Then then_ = Then::Nothing;
    ShowRequest opening_;
    Path opensSoon_;
    std::string words_;  ///< The engine's question, or why it did not save.
};

}  // namespace pvj

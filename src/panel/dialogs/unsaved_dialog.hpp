#pragma once

#include "panel/dialogs/file_browser.hpp"

namespace pvj {

/// Stands between unsaved work and what would lose it: quitting, or opening another set.
class UnsavedDialog {
public:
    UnsavedDialog(EngineLink& engine, FileBrowser& browser) : engine_(engine), browser_(browser) {}

    /// Over the set's own file if that may be, and otherwise through the Save as dialog.
    void save(const ShowView& view);
    // Each of these two asks first if there is something to lose.
    void open(const Path& set, const ShowView& view);
    void quit(const ShowView& view);
    bool isAskingToQuit() const { return stage_ != Stage::Closed && opens_.empty(); }

    void draw(const ShowView& view);

private:
    enum class Stage { Closed, Asking, Saving };

    void goOn();
    void drawQuestion(const ShowView& view);

    EngineLink& engine_;
    FileBrowser& browser_;
    Stage stage_ = Stage::Closed;
    Path opens_;  ///< Empty for quitting.
};

}  // namespace pvj

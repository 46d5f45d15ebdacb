#pragma once

#include <functional>
#include <string>
#include "panel/files/folder_reader.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// The dialog for saving, and for choosing a set, a folder, a song or a take. Pictures have the MediaBrowser.
class FileDialog {
public:
    enum class Wanted { SetOrFolder, Folder, Song, Take, PlaceToSave };
    using Choose = std::function<void(const Path&)>;

    FileDialog(EngineClient& engine, Places& places, TextFields& fields, Log& log)
        : engine_(engine), places_(places), fields_(fields), reader_(log) {}

    void show(Wanted wanted, const std::string& title, const ShowView& view, Choose choose);
    void showSaveAs(const ShowView& view) { show(Wanted::PlaceToSave, "Save the set as", view, {}); }
    /// If that place is not there, the dialog says so and stays where it is.
    void enter(const Path& place);
    void draw(const ShowView& view);

    bool isOpen() const { return opening_ || isOpen_; }
    /// Whether it was last closed with nothing chosen. It says so once.
    bool takeCancelled() { return std::exchange(wasCancelled_, false); }

private:
    bool hasFile(const std::string& name) const;
    void drawEntries();
    void drawSaving();
    void drawFolderChoice();
    void choose(const Path& path);

    EngineClient& engine_;
    Places& places_;
    TextFields& fields_;
    Wanted wanted_ = Wanted::SetOrFolder;
    std::string title_;
    Choose choose_;
    bool opening_ = false, isOpen_ = false, wasCancelled_ = false;
    bool wantsName_ = false;
    std::string name_;
    FolderReader reader_;
};

}  // namespace pvj

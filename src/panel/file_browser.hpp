#pragma once

#include <array>

#include "base/mailbox.hpp"
#include "base/worker.hpp"
#include "panel/desk.hpp"

namespace pvj {

/// The dialog for opening a set, adding a layer and saving. Folders are read on a thread of its own.
class FileBrowser {
public:
    enum class Purpose { OpenSet, AddLayer, SaveAs };

    FileBrowser(Desk& desk, Log& log) : desk_(desk), reader_(log) {}

    void show(Purpose purpose);
    void draw();

private:
    struct Entry {
        std::string name;
        bool isFolder = false;
    };
    struct Listing {
        Path folder;
        std::vector<Entry> entries;
    };

    /// A folder, or the one that a file is in.
    void enter(const Path& place);
    /// One that no file in the folder has.
    void suggestName();
    void drawEntries();
    void drawSaving();
    void choose(const Path& path);

    Desk& desk_;
    Purpose purpose_ = Purpose::OpenSet;
    bool opening_ = false, wantsName_ = false;
    Path shipped_ = dataFolder() / "sets";
    Listing listing_;
    std::array<char, 1024> typedFolder_{};
    std::array<char, 128> name_{};
    Mailbox<Listing> listings_{4};
    Worker reader_;
};

}  // namespace pvj

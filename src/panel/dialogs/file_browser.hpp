#pragma once

#include <array>

#include "base/threads/latest.hpp"
#include "base/threads/mailbox.hpp"
#include "base/threads/worker_pool.hpp"
#include "panel/widgets/thumbnails.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// By its ending.
bool isSetFile(const Path& file);

/// The dialog for opening a set, adding a layer, pictures or an act, choosing a picture and saving. Folders are read on
/// workers, so one on a stalled disk does not keep the performer from going to another.
class FileBrowser {
public:
    enum class Purpose { OpenSet, AddLayer, SaveAs, ChooseMask, AddPictures, AddAct, ChooseTitle };

    FileBrowser(EngineClient& engine, Thumbnails& thumbnails, const SourceProvider& provider, Log& log)
        : engine_(engine), thumbnails_(thumbnails), provider_(provider), reader_(log) {}

    /// The first time, it starts beside the set that is playing.
    void show(Purpose purpose, const ShowView& view);
    /// For a mask, or for more pictures.
    void showForLayer(Purpose purpose, const std::string& layer, const ShowView& view);
    void showForPreset(LayerPreset preset, const ShowView& view);
    using ChooseFile = std::function<void(const Path&)>;
    void showForTitle(const ShowView& view, ChooseFile choose);
    /// Returns the set that was chosen to be opened, if one was.
    std::optional<Path> draw();

    bool isOpen() const { return opening_ || isOpen_; }
    /// Whether it was last closed with nothing chosen. It says so once.
    bool takeCancelled() { return std::exchange(wasCancelled_, false); }

private:
    struct Entry {
        std::string name;
        bool isFolder = false;
    };
    struct Listing {
        Path folder;
        std::vector<Entry> entries;
        int turn = 0;
    };

    /// A folder, or the one that a file is in.
    void enter(const Path& place);
    /// One that no file in the folder has.
    void suggestName();
    bool showsPictures() const { return purpose_ != Purpose::OpenSet && purpose_ != Purpose::SaveAs; }
    void drawEntries();
    void drawLiveSources();
    void drawSaving();
    void choose(const Path& path);

    EngineClient& engine_;
    Thumbnails& thumbnails_;
    const SourceProvider& provider_;
    Purpose purpose_ = Purpose::OpenSet;
    std::string layer_;
    LayerPreset preset_ = LayerPreset::Portal;
    ChooseFile chooseTitle_;
    std::optional<Path> chosenSet_;
    bool isOpen_ = false, wasCancelled_ = false;
    bool opening_ = false, wantsName_ = false;
    Path shipped_ = dataFolder() / "sets";
    Listing listing_;
    int turn_ = 0;  ///< Counts the folders asked for. Only the last one is shown.
    std::array<char, 1024> typedFolder_{};
    std::array<char, 128> name_{};
    Mailbox<Listing> listings_{4};
    Latest<std::vector<LiveSource>> liveSources_;
    WorkerPool reader_;
};

}  // namespace pvj

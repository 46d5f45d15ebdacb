#pragma once

#include <functional>
#include <optional>
#include <set>
#include "panel/files/folder_reader.hpp"
#include "panel/widgets/pad.hpp"
#include "picture/source_provider.hpp"

namespace pvj {

struct PanelFrame;

/// The pictures and clips on the disks, in a column beside the page. It blocks nothing. Files are dragged from it to
/// where they are wanted, or another part of the panel asks it for some.
class MediaBrowser {
public:
    using Files = std::vector<Path>;
    struct Question {
        std::string words;
        std::function<void(const Files&)> answer;
        bool wantsOneFile = false;  ///< A click on a file then answers it.
        /// A button that answers it without any file, if it has a label.
        std::string otherLabel{};
        std::function<void()> otherAnswer{};
    };

    MediaBrowser(Places& places, const SourceProvider& provider, Log& log)
        : places_(places), provider_(provider), reader_(log), finder_(log) {}

    bool isOpen() const { return isOpen_; }
    void setOpen(bool isOpen);
    void ask(Question question);

    /// It fills the window.
    void draw(const PanelFrame& frame);
    /// Makes the item just drawn a place to drop files on, and returns those that were. `effect` says what that does.
    std::optional<Files> takeDrop(const std::string& effect);

private:
    void enter(const Path& place);
    void drawQuestion();
    void drawSearch();
    void drawLiveSources(const PanelFrame& frame);
    void drawEntry(const PanelFrame& frame, std::size_t index, Pad pad);
    void click(std::size_t index);
    void drawFoot(const PanelFrame& frame);
    /// Those that are marked, in the order of the listing. With none, the folder itself.
    Files chosen() const;
    void answer(const Files& files);

    Places& places_;
    const SourceProvider& provider_;
    bool isOpen_ = false, wasOpenedByQuestion_ = false, hasStarted_ = false;
    std::optional<Question> question_;
    std::string search_;
    bool showsSubfolders_ = false;
    std::set<Path> marked_;
    std::size_t lastClicked_ = 0;
    Files dragged_;
    std::string dropEffect_;  ///< Of the place that the pointer was over in the last frame.
    FolderReader reader_;
    Latest<std::vector<LiveSource>> liveSources_;
    WorkerPool finder_;
};

}  // namespace pvj

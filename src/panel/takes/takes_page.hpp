#pragma once

#include <optional>
#include <vector>
#include "panel/panel_frame.hpp"
#include "panel/takes/clip_export.hpp"
#include "panel/takes/take_preview.hpp"
#include "panel/takes/take_timeline.hpp"

namespace pvj {

/// Makes a clip of a part of a take.
class TakesPage {
public:
    explicit TakesPage(Log& log) : reader_(log) {}

    /// In every panel frame, whichever page is shown.
    void follow(const PanelFrame& frame);
    void draw(const PanelFrame& frame);
    /// Of an export that is under way, from 0 to 1.
    std::optional<double> progress() const;

private:
    /// A take that a worker has gone through.
    struct Read {
        Path file{};
        Shared<TakeIndex> index{};
        std::string problem{};
    };

    void choose(const Path& take);
    void takeWhatWasRead();
    void drawList(const PanelFrame& frame);
    void drawPreview();
    void drawWishes(const PanelFrame& frame);
    void drawExport();
    Size sizeOfClip() const;

    bool isShown_ = false;
    Path lastRecording_;
    Path chosen_;
    Read take_;
    TakeTimeline timeline_;
    std::size_t shape_ = 0, quality_ = 0;
    Path song_;
    double songStart_ = 0;
    std::optional<TakePreview> preview_;
    std::optional<ClipExport> export_;
    Latest<std::vector<Path>> takes_;  ///< Newest first.
    Mailbox<Read> read_{0};
    WorkerPool reader_;
};

}  // namespace pvj

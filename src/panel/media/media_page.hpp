#pragma once

#include <string>
#include "panel/parts/show_column.hpp"

namespace pvj {

/// The acts and playlists of the set, and what the chosen one holds. Choosing one here starts nothing.
class MediaPage {
public:
    void draw(const PanelFrame& frame, ShowColumn& column);
    /// The name of the playlist that was shown last. Empty in a set that has none.
    const std::string& playlist() const { return playlist_; }

private:
    /// An act, or a playlist that is no act's.
    struct Entry {
        std::string name;
        std::string playlist;
        bool isAct = false;
    };

    static std::vector<Entry> entriesOf(const Set& set);
    void keepChoice(const std::vector<Entry>& entries);
    void drawEntries(const PanelFrame& frame, const std::vector<Entry>& entries, bool ofActs);
    static void drawHeading(const PanelFrame& frame, const Entry& entry, const PlaylistDescription& playlist);

    std::size_t chosen_ = 0;
    std::string playlist_;
    std::vector<std::string> knownPlaylists_;  ///< Of the entries in the last frame.
};

}  // namespace pvj

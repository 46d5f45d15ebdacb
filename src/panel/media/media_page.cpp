#include "panel/media/media_page.hpp"

#include <fmt/format.h>
#include "panel/edit/playlist_rows.hpp"
#include "panel/files/media_uses.hpp"
#include "panel/media/playlist_contents.hpp"
#include "panel/perform/act_menu.hpp"
#include "show/set/acts.hpp"

namespace pvj {

using ui::em;

std::vector<MediaPage::Entry> MediaPage::entriesOf(const Set& set) {
    std::vector<Entry> entries;
    for (const ActDescription& act : actsOf(set))
        entries.push_back({.name = act.name, .playlist = act.playlist, .isAct = true});
    for (const PlaylistDescription& playlist : set.playlists) {
        if (std::ranges::count(entries, playlist.name, &Entry::playlist) == 0)
            entries.push_back({.name = shownName(playlist), .playlist = playlist.name});
    }
    return entries;
}

// The choice follows its playlist to another place. A playlist that has just been made or renamed becomes the choice.
void MediaPage::keepChoice(const std::vector<Entry>& entries) {
    const auto isNew = [this](const Entry& entry) { return std::ranges::count(knownPlaylists_, entry.playlist) == 0; };
    const bool hasOneNew = std::ranges::count_if(entries, isNew) == 1;
    const bool isInPlace = chosen_ < entries.size() && entries[chosen_].playlist == playlist_;
    const auto found =
        hasOneNew ? std::ranges::find_if(entries, isNew) : std::ranges::find(entries, playlist_, &Entry::playlist);
    if ((hasOneNew || !isInPlace) && found != entries.end())
        chosen_ = static_cast<std::size_t>(found - entries.begin());
    if (chosen_ >= entries.size()) chosen_ = 0;
    playlist_ = entries.empty() ? "" : entries[chosen_].playlist;
    knownPlaylists_.clear();
    std::ranges::transform(entries, std::back_inserter(knownPlaylists_), &Entry::playlist);
}

void MediaPage::drawEntries(const PanelFrame& frame, const std::vector<Entry>& entries, bool ofActs) {
    const Set& set = *frame.show.set;
    ImGui::AlignTextToFramePadding();
    ui::text(ofActs ? "Acts" : "Playlists", ui::kAccent);
    ui::help(ofActs ? "The parts of the night. Every look shows the pictures of the act that plays."
                    : "Pictures for a layer that does not follow the act");
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Entry& entry = entries[index];
        if (entry.isAct != ofActs) continue;
        const std::size_t place = indexNamed(set.playlists, entry.playlist).value();
        const bool isMissing = frame.missing.affects(set.playlists[place]);
        const std::string label = fmt::format(
            "{}  {}", entry.name, isMissing ? "missing" : std::to_string(set.playlists[place].sources->size()));
        ui::sameLineIfFits(label);
        ImGui::PushID(static_cast<int>(index));
        if (ui::lamp((ui::drawable(label) + "###entry").c_str(), index == chosen_ || isMissing,
                     index == chosen_ ? ui::kAccent : ui::kAlarm)) {
            chosen_ = index;
            playlist_ = entry.playlist;
        }
        ui::name("contents of " + entry.name);
        takeDropForPlaylist(frame, entry.playlist, entry.name);
        const std::optional<std::size_t> from =
            ui::dragToReorder(ofActs ? "acts" : "playlists", ofActs ? index : place);
        if (from && ofActs && *from < entries.size())
            frame.edit(
                MoveAct{.name = entries[*from].name, .places = static_cast<int>(index) - static_cast<int>(*from)});
        if (from && !ofActs && *from < set.playlists.size())
            frame.edit(MovePlaylist{.name = set.playlists[*from].name,
                                    .places = static_cast<int>(place) - static_cast<int>(*from)});
        ImGui::PopID();
    }
    const char* newLabel = ofActs ? "New act" : "New playlist";
    ui::sameLineIfFits(newLabel);
    if (ui::button(newLabel))
        frame.edit(ofActs ? ShowEdit(AddAct{.name = "New act"}) : ShowEdit(AddPlaylist{"New playlist"}));
    if (ofActs) takeDropForNewAct(frame);
}

void MediaPage::drawHeading(const PanelFrame& frame, const Entry& entry, const PlaylistDescription& playlist) {
    const ActDescription act = actOrFirst(*frame.show.set, entry.name);
    const float nameWidth = std::clamp(ImGui::GetContentRegionAvail().x - em(22), em(8), em(18));
    if (entry.isAct) {
        drawActNameField(frame, act, nameWidth);
    } else if (const auto name =
                   frame.fields.rename("playlist name", namesOf(frame.show.set->playlists), entry.name, nameWidth)) {
        frame.edit(RenamePlaylist{.name = playlist.name, .newName = *name});
    }
    for (const int places : {-1, 1}) {
        ImGui::SameLine();
        if (ui::button(places < 0 ? "\u2190" : "\u2192"))
            frame.edit(entry.isAct ? ShowEdit(MoveAct{.name = act.name, .places = places})
                                   : ShowEdit(MovePlaylist{.name = playlist.name, .places = places}));
        ui::name(places < 0 ? "move earlier" : "move later");
        ui::help(places < 0 ? "Moves it earlier" : "Moves it later");
    }
    ImGui::SameLine();
    if (ui::button("Copy"))
        frame.edit(entry.isAct ? ShowEdit(CopyAct{act.name}) : ShowEdit(CopyPlaylist{playlist.name}));
    ImGui::SameLine();
    if (ui::button("Remove"))
        frame.edit(entry.isAct ? ShowEdit(RemoveAct{act.name}) : ShowEdit(RemovePlaylist{playlist.name}));
    ui::help("Its files stay where they are");
    if (!entry.isAct) return;
    ui::sameLineIfFits("Title and scenes");
    if (ui::button("Title and scenes")) ImGui::OpenPopup("act");
    if (!ImGui::BeginPopup("act")) return;
    drawActSettings(frame, act);
    ImGui::EndPopup();
}

void MediaPage::draw(const PanelFrame& frame, ShowColumn& column) {
    column.draw(frame, std::floor(std::clamp(ImGui::GetContentRegionAvail().x * 0.33F, em(18), em(28))));
    const std::vector<Entry> entries = entriesOf(*frame.show.set);
    keepChoice(entries);
    ImGui::BeginChild("media");
    drawMissingFiles(frame);
    drawEntries(frame, entries, true);
    drawEntries(frame, entries, false);
    ImGui::Separator();
    if (entries.empty()) {
        ui::wrapped("This set has no act yet. Drag a folder from the right onto \"New act\".");
    } else {
        const Entry& entry = entries[chosen_];
        const PlaylistDescription& playlist =
            frame.show.set->playlists[indexNamed(frame.show.set->playlists, entry.playlist).value()];
        drawHeading(frame, entry, playlist);
        drawPlaylistTiming(frame, playlist, std::nullopt);
        drawPlaylistContents(frame, playlist, entry.name);
    }
    ImGui::EndChild();
}

}  // namespace pvj

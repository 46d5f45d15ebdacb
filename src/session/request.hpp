#pragma once

#include "base/files.hpp"
#include "control/binding.hpp"
#include "session/reply.hpp"
#include "show/edits.hpp"
#include "venue/venue.hpp"
#include "venue/warp.hpp"

namespace pvj {

/// What a client asks of the engine. Each is a plain value that names its objects, so it can cross threads, and it
/// still means the same if the show has changed on the way. Edits, undo, opening and saving are for the asker's deck.
namespace request {

struct SetValue {
    std::string address;
    Value value = 1.0;
    double glide = 0;         ///< Seconds that the picture takes to follow.
    bool isUndoStep = false;  ///< Undo takes back this one change.
};
struct ToggleBlackout {};
/// Before a drag, whose many changes are one undo step.
struct Checkpoint {
    std::string address;
    std::vector<std::string> others{};  ///< Further parameters of the same layer that the drag changes.
};
struct Undo {};
struct Redo {};
struct Edit {
    ShowEdit change;
};
/// Puts the scene of the set's file in the place of the one that was stored over it.
struct RestoreScene {
    std::string name;
};
/// Stores what the deck shows as a new scene, after the others.
struct StoreScene {
    std::string name;
    std::optional<Color> color{};
    std::optional<double> energy{};
};
struct AddLayerOf {
    Path fileOrFolder;
    LayerPreset preset = LayerPreset::Portal;
    std::vector<Path> others{};  ///< For the same playlist.
};
/// To the playlist of that layer.
struct AddPicturesOf {
    std::string layer;
    std::vector<Path> filesOrFolders;
};
/// In place of what that layer shows.
struct ShowInLayerOf {
    std::string layer;
    std::vector<Path> filesOrFolders;
};
struct AddToPlaylistOf {
    std::string playlist;
    std::vector<Path> filesOrFolders;
};
/// `lost`, which the set names, is now in that folder. The set's other lost files are looked for from there.
struct FindLostFiles {
    std::string lost;
    Path folder;
};
/// A shipped look, by its name.
struct AddShippedLook {
    std::string name;
    std::string playlist{};  ///< As in AddLook.
};
/// A folder with its subfolders becomes a new act, and so do some files.
struct AddActOf {
    Path fileOrFolder;
    std::vector<Path> others{};  ///< For the same act.
};
/// The clips that a client shows in its grid, as places from 0 in the act of its deck. They are kept ready to launch
/// until that client names others.
struct KeepClipsAtHand {
    std::size_t first = 0, count = 0;
};
struct OpenSet {
    Path fileOrFolder;
};
/// Writes a set without pictures into the performer's own folder, and opens it.
struct NewSet {
    std::string name;
    bool hasShippedLooks = true;
};
/// To the set's own file, or for a folder's show into that folder. A file that a person wrote needs their consent,
/// once.
struct Save {
    bool hasConsent = false;
};
/// Before a quit or an opening that is to leave no draft.
struct AbandonWork {};
/// Answers the offer of a draft.
struct DeclineDraft {
    bool removes = false;
};
/// The set is that file from then on.
struct SaveAs {
    Path file;
    bool mayReplace = false;  ///< The performer has agreed to replace a file that is there.
};
/// Only the keys that differ between the two are changed.
struct AdjustVenue {
    Venue before, after;
    /// Adjustments that follow each other with the same number, as in one drag, are one undo step.
    std::optional<double> gesture{};
};
/// Changes the shapes of one output as they are when the request arrives. So two clients can drag at once.
struct Warp {
    std::string output;
    WarpChange change;
    OutputSizes sizes{};              ///< As the client sees them.
    std::optional<double> gesture{};  ///< As in AdjustVenue.
};
/// Is refused unless the step that Undo would take back is a Warp.
struct UndoWarp {};
/// Puts that venue file in force. With an empty path, the machine's own settings.
struct ChooseVenue {
    Path file;
};
/// Makes a venue of that name, and puts it in force.
struct SaveVenueAs {
    std::string name;
    bool isBlank = false;  ///< Otherwise it starts as the venue in force.
};
/// A named venue that is not in force.
struct RemoveVenue {
    Path file;
};
/// Lets other machines send OSC, or stops them, until the show ends.
struct AllowNetwork {
    bool isOn = false;
};
/// Is refused if the cue has work, which would have to be saved as a draft.
struct CloseCueWithoutWork {};
/// Starts or stops the server for phones and OSCQuery. Its key stays the same.
struct ServeRemote {
    bool isOn = false;
};
/// Shuts out every phone that has the key from before.
struct RenewRemoteKey {};
struct Learn {
    std::string address;           ///< Empty cancels.
    std::optional<Value> value{};  ///< For a button that is to send this one value.
    bool holds = false;            ///< That button takes it back when it is let go.
    BindingHome home = BindingHome::Machine;
};
/// Only the learned bindings and the set's own can be removed.
struct EditBindings {
    std::vector<Binding> removed{}, added{};
    BindingHome home = BindingHome::Machine;  ///< Of those that are added.
};
struct ToggleRecording {};
struct Share {
    bool isOn = false;
};
struct Stream {
    bool isOn = false;
    std::optional<std::string> address{};  ///< As it was typed. Unset keeps the last one.
};

// These are for the devices and the output, not for the show.
struct PressKey {
    KeyEvent key;
};
/// Keeps the audio input open even if nothing in the show needs it, or ends that.
struct ListenToAudio {
    bool isOn = true;
};
/// Finds out which audio inputs there are. It opens none.
struct ListAudioInputs {};
struct ShowTestCard {
    bool isOn = false;
};
/// It blinks for a few seconds.
struct FlashLight {
    std::string name;
};
/// For the next view.
struct PreviewOutput {
    std::string name;
};
struct Screenshot {};
/// Ends the show, after the requests before it.
struct Quit {};

}  // namespace request

/// What Undo calls a request::Warp.
inline constexpr std::string_view kWarpStepName = "warp an output";

/// For the pointer over the picture, from -1 to 1 each way, with y up.
inline std::array<request::SetValue, 2> pointerRequests(double x, double y) {
    constexpr double kGlide = 0.25;
    return {{{.address = std::string(GlobalKey("/camera/mouse_x").name()), .value = x, .glide = kGlide},
             {.address = std::string(GlobalKey("/camera/mouse_y").name()), .value = y, .glide = kGlide}}};
}

using ShowRequest = std::variant<
    request::SetValue, request::ToggleBlackout, request::Checkpoint, request::Undo, request::Redo, request::Edit,
    request::AddLayerOf, request::OpenSet, request::SaveAs, request::AdjustVenue, request::Learn, request::EditBindings,
    request::AddPicturesOf, request::AddActOf, request::KeepClipsAtHand, request::Save, request::AbandonWork,
    request::DeclineDraft, request::ToggleRecording, request::AddShippedLook, request::Share, request::Stream,
    request::AllowNetwork, request::RestoreScene, request::StoreScene, request::ShowInLayerOf, request::AddToPlaylistOf,
    request::FindLostFiles, request::NewSet, request::ChooseVenue, request::SaveVenueAs, request::RemoveVenue,
    request::Warp, request::UndoWarp, request::CloseCueWithoutWork, request::ServeRemote, request::RenewRemoteKey>;
using RequestBody = std::variant<ShowRequest, request::PressKey, request::ListenToAudio, request::ListAudioInputs,
                                 request::ShowTestCard, request::FlashLight, request::PreviewOutput,
                                 request::Screenshot, request::Quit>;

struct Request {
    RequestBody body;
    Asker asker;
};

}  // namespace pvj

#pragma once

#include <map>

#include "control/controller.hpp"
#include "gl/fence.hpp"
#include "session/binding_edits.hpp"
#include "session/remote_status.hpp"
#include "session/set_session.hpp"
#include "show/plan/layer_boxes.hpp"
#include "venue/light_status.hpp"
#include "venue/sending.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// The show as a client sees it: a copy of one moment. The engine makes it and never touches it again, so any number of
/// readers may take as long over it as they like. Large parts are shared with the views before it until they change.
/// Parameter ids hold within one view.
///
/// The store, the set, the look and the layers are those of the deck that the view is for.
struct ShowView {
    struct LayerView {
        PlaylistDescription playlist;  ///< Nameless for the layer's own image.
        std::int64_t position = 0;
        std::optional<SourceSpec> showing;
        std::optional<LayerBox> box{};  ///< Unset while it is not seen.
    };
    struct MidiPort {
        MidiPortEvent port;
        std::vector<std::string> mappings{};  ///< Those that name this device.
    };
    /// What is said of either deck.
    struct DeckSummary {
        Path setPath;
        ScenePlayer::State scenes;
        std::string sceneOnShow;
        std::string act, waitingAct;             ///< Their names. Empty for none.
        std::optional<SourceSpec> pictureOfAct;  ///< What its look shows of the act, launched or not.
        bool followsAct = false;                 ///< Some layer of its look does, so a launch has somewhere to go.
        bool keepsChanges = false;               ///< Its look does, and is in its own scene.
        bool hasUnsavedWork = false;
    };
    /// What a client needs to warp an output.
    struct OutputView {
        Size size{16, 9};                                    ///< Of its window.
        std::shared_ptr<const gl::FencedTexture> preview{};  ///< Null until a client has asked for it.
    };
    using PadPictures = std::vector<std::shared_ptr<const gl::FencedTexture>>;
    struct Devices {
        std::string tempo, osc, audio;  ///< A line each, for people to read.
        std::vector<std::string> audioInputs;
        bool wantsAudio = false;       ///< An input is open, or being waited for.
        bool listensByChoice = false;  ///< The performer keeps it open, whatever the show needs.
        bool usesLink = false, talksToLive = false;
        DeskStatus desk{};
        std::vector<std::string>
            liveSources{};  ///< The cameras and PipeWire sources that are open, or being waited for.
    };
    struct SendingStatus {
        std::string share, stream;  ///< A line each, for people to read.
        bool isStreaming = false;   ///< A receiver is taking it.
    };

    /// Fills in what the session and the controller know. The engine adds the rest.
    ShowView(const SetSession& session, const Controller& controller, Side sideIn);

    /// Gives the layers their boxes, from the plan of the whole frame.
    void placeLayers(const FramePlan& plan);

    const Schema& schema() const { return store.schema(); }
    OutputSizes sizesOf(const std::string& output) const {
        const auto found = outputs.find(output);
        return {.canvas = canvas, .window = found != outputs.end() ? found->second.size : OutputView{}.size};
    }

    /// Its place in the look. Nothing in a set without layers.
    std::optional<std::size_t> selectedLayer() const { return indexNamed(look->parts.layers, selection.selected()); }
    /// The address by which a request reaches that parameter of the store.
    std::string addressOf(ParamId id) const;
    const DeckSummary& edited() const { return side == Side::Cue ? *cue : live; }
    bool hasUnsavedWork() const { return live.hasUnsavedWork || (cue && cue->hasUnsavedWork); }

    Side side = Side::Live;
    DeckSummary live;
    std::optional<DeckSummary> cue;
    Mix::State mix;
    std::optional<SourceSpec> fullClip;
    std::optional<ClipLauncher::Launch> waitingClip;
    TitlePlayer::State titles;
    PalettePlayer::State palette;
    std::optional<SourceSpec> logo;
    Shared<Set> liveSet;             ///< It has the titles and the rack that play.
    ParameterStore showStore;        ///< With those, whichever deck the view is for.
    std::set<std::string> overlays;  ///< The layers that the show plays over both decks.

    ParameterStore store;
    Shared<Set> set;
    Shared<Composition> look;  ///< With the overlays. The store has its schema.
    Selection selection;
    LookMemories otherLooks;              ///< With the values of the looks that the deck does not play.
    std::map<ParamId, double> modulated;  ///< The effective value of each parameter that a modulator moves.
    std::vector<LayerView> layers;
    MusicalTime music;
    Path setPath;
    Shared<SetFile> setFile;  ///< As it is on the disk.
    bool isDraft = false;
    Path offeredDraft;
    std::vector<Path> drafts;        ///< Oldest first.
    std::string undoName, redoName;  ///< Of the steps that are next. Empty for none.

    Shared<BindingsInForce> bindings;
    /// For a parameter of the store: +1 or -1 while a fader has to move that way to take it over.
    std::map<ParamId, int> pickupDirections;
    std::vector<MidiPort> midiPorts;
    std::deque<RecentControl> recentControls;
    std::string learningFor;
    DisplacedBindings displaced;

    Venue venue;
    Path venueFile;                ///< Empty for the machine's own settings.
    std::vector<Path> venueFiles;  ///< Those that can be chosen.
    Size canvas{1, 1};
    Sending sending;
    SendingStatus sendingStatus;
    RemoteStatus remote;
    Shared<std::vector<LightState>> lights;  ///< They follow the venue by a few frames.
    Devices devices;
    Path recording;
    double recordedSeconds = 0;
    std::size_t marks = 0;                              ///< In that take.
    std::vector<std::string> failedSaves;               ///< Each is being tried again.
    std::map<std::string, std::string> shaderProblems;  ///< By the shader's file.
    std::string clipDecoding;                           ///< Who decodes the clips on show, for people to read.
    bool testCard = false;
    std::map<std::string, OutputView> outputs;  ///< By name.
    /// Small copies of the picture and of the cue. The engine does not draw into one while a view holds it.
    std::shared_ptr<const gl::FencedTexture> preview, cuePreview;
    /// Set while the wall is black, by a blackout or at level 0: what will come back.
    std::shared_ptr<const gl::FencedTexture> previewBehindBlack;
    PadPictures sceneThumbnails;  ///< By scene.
    PadPictures titleThumbnails;  ///< By title of the live set.
};

/// The name of its file or folder.
std::string setTitle(const Path& set);
/// The name of its file, or its words.
std::string fileTitle(const SourceSpec& source);
/// Its name, or its number if it has none.
std::string macroTitle(const MacroDescription& macro, std::size_t index);

}  // namespace pvj

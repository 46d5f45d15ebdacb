#pragma once

#include <map>

#include "control/controller.hpp"
#include "gl/fence.hpp"
#include "session/binding_edits.hpp"
#include "session/set_session.hpp"
#include "venue/sending.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// The show as the panel sees it: a copy of one moment. The engine makes it and never touches it again, so the panel
/// may take as long over it as it likes. Parameter ids hold within one view.
///
/// The store, the structure and the layers are those of the look that is being edited.
struct ShowView {
    struct LayerView {
        PlaylistDescription playlist;  ///< Nameless for the layer's own image.
        std::int64_t position = 0;
        std::optional<SourceSpec> showing;
    };
    /// A control that moves a parameter.
    struct BoundControl {
        Binding binding;
        bool isLearned = false;
        int pickupDirection = 0;  ///< +1 or -1 while the fader has to move that way to take the value over.
    };
    struct MidiPort {
        MidiPortEvent port;
        std::vector<std::string> mappings{};  ///< Those that name this device.
    };
    /// What the panel says of either look.
    struct LookSummary {
        Path setPath;
        ScenePlayer::State scenes;
        std::string sceneOnShow;
        bool hasUnsavedWork = false;
    };
    using SceneThumbnails = std::vector<std::shared_ptr<const gl::FencedTexture>>;
    struct Devices {
        std::string tempo, osc, audio;  ///< A line each, for people to read.
        std::vector<std::string> audioInputs;
        bool wantsAudio = false;       ///< An input is open, or being waited for.
        bool listensByChoice = false;  ///< The performer keeps it open, whatever the show needs.
        bool usesLink = false, talksToLive = false;
        std::vector<std::string>
            liveSources{};  ///< The cameras and PipeWire sources that are open, or being waited for.
    };
    struct SendingStatus {
        std::string share, stream;  ///< A line each, for people to read.
        bool isStreaming = false;   ///< A receiver is taking it.
    };

    /// Fills in what the session and the controller know. The engine adds the rest.
    ShowView(const SetSession& session, const Controller& controller);

    const Schema& schema() const { return store.schema(); }

    /// The address by which a request reaches that parameter of the store.
    std::string addressOf(ParamId id) const;
    const LookSummary& edited() const { return side == Side::Cue ? *cue : live; }
    bool hasUnsavedWork() const { return live.hasUnsavedWork || (cue && cue->hasUnsavedWork); }

    Side side = Side::Live;
    LookSummary live;
    std::optional<LookSummary> cue;
    Mix::State mix;
    std::string title;                      ///< The words of the live look's title layer, if that is visible.
    std::set<std::string> stayingOverlays;  ///< While the cue is on, the layers that the mix leaves alone.

    ParameterStore store;
    Shared<ShowStructure> structure;
    std::map<ParamId, double> modulated;  ///< The effective value of each parameter that a modulator moves.
    std::vector<LayerView> layers;
    MusicalTime music;
    Path setPath;
    bool canSaveInPlace = false, losesWorkByOpening = false, isDraft = false;
    Path offeredDraft;
    bool canUndo = false, canRedo = false;

    std::multimap<ParamId, BoundControl> bound;
    std::vector<MidiPort> midiPorts;
    std::deque<RecentControl> recentControls;
    std::string learningFor;
    std::vector<ListedBinding> bindings;
    DisplacedBindings displaced;

    Venue venue;
    Size canvas{1, 1};
    Sending sending;
    SendingStatus sendingStatus;
    Devices devices;
    Path recording;
    std::vector<std::string> failedSaves;               ///< Each is being tried again.
    std::map<std::string, std::string> shaderProblems;  ///< By the shader's file.
    bool testCard = false;
    /// Small copies of the picture, of the cue, and of the output that was asked for. The engine does not draw into one
    /// while a view holds it.
    std::shared_ptr<const gl::FencedTexture> preview, cuePreview, outputPreview;
    SceneThumbnails sceneThumbnails;  ///< By scene.
};

/// The name of its file or folder.
std::string setTitle(const Path& set);

}  // namespace pvj

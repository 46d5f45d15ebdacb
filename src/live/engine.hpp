#pragma once

#include "display/output_windows.hpp"
#include "live/devices/devices.hpp"
#include "live/devices/live_remote.hpp"
#include "live/output/presenter.hpp"
#include "live/state_keeper.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// What the main thread and the engine tell each other besides requests and views.
struct WindowLink {
    struct PanelCost {
        double frames = 0;
        double lastSeconds = 0;  ///< Of processor time.
    };
    Latest<OutputStates> outputs;
    Latest<PanelCost> panel;
    Latest<std::vector<WantedOutput>> wantedOutputs;  ///< The venue's. The engine sets it.
};

/// The frame, on a thread of its own: input, the show, the picture, and the answers to the controllers. Nothing that
/// the panel, a disk or a device does can hold it, and no exception leaves it.
class Engine {
public:
    /// All of these outlive the engine.
    struct Parts {
        Performance& performance;
        StateKeeper& stateKeeper;
        Disk& disk;
        const SourceProvider& provider;
        GlWindow& window;  ///< The first output's. Its context must be current on this thread.
        EngineLink& clients;
        WindowLink& windows;
        SupervisorLink* supervisor = nullptr;
        bool listensToAudio = false;
        bool printsRemoteLink = false;
    };

    /// Throws Failure if the driver cannot run the built-in shaders.
    explicit Engine(const Parts& parts);

    /// Until a stop is asked for. Then it saves what is left to save.
    void run();

private:
    /// One step of the frame. If it fails, that is said once, and the rest of the frame goes on.
    template <typename Step>
    void step(std::string_view what, const Step& body) {
        attempt(log_, what, body);
    }
    void frame();
    void handle(const Request& request, double now);
    void takeInput(double now);
    void reportStatus();
    bool hasHardwareCrashed() const;
    void chooseClipDecoders();
    /// Asks the presenter for the previews and the thumbnails that those viewers need.
    void askForViewPictures(const std::vector<EngineLink::Viewer>& viewers, const FrameInput& input, double now);
    /// `plan` is null if the show has failed in this frame.
    void publishViews(const std::vector<EngineLink::Viewer>& viewers, const FramePlan* plan);
    std::shared_ptr<const ShowView> viewFor(const Asker& viewer, const FramePlan* plan);

    Parts parts_;
    Performance& performance_;
    Log& log_;
    Devices devices_;
    Presenter presenter_;
    LiveRemote remote_;  ///< After the presenter, which must outlive the textures in the remote's views.
    FramePacer pacer_;
    Size canvas_{1, 1};
    double previewedAt_ = 0;
    int controlsGeneration_ = -1;
    std::size_t droppedInputs_ = 0;
};

}  // namespace pvj

#pragma once

#include <functional>

#include "base/files.hpp"
#include "control/controller.hpp"
#include "display/monitors.hpp"
#include "show/show.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// What the program has to say beyond the show's own parameters.
struct DeskStatus {
    Path setPath;
    bool canUndo = false, canRedo = false;
    std::string tempo, osc, audio, recording;
    std::vector<std::string> audioInputs;
    std::vector<Monitor> monitors;
    std::string outputMonitor;  ///< Empty while the output is a window or hidden.
    bool outputHidden = false;
    Size outputSize;
    unsigned previewTexture = 0;
    bool testCard = false;
};

/// All that the panel can see and ask for. What replaces the show takes effect before the next frame, not at once.
class Desk : public CommandSink {
public:
    enum class Request { Undo, Redo, Identify, ToggleTestCard, ListenToAudio, ToggleRecording, Screenshot };

    virtual const Show& show() const = 0;
    virtual const Controller& controller() const = 0;
    virtual const Venue& venue() const = 0;
    virtual DeskStatus status() const = 0;
    /// 0 while it loads. Asking is what keeps it loaded.
    virtual unsigned thumbnail(const std::string& path, double& aspect) = 0;

    virtual void request(Request request) = 0;
    /// Before a change that undo should take back.
    virtual void checkpoint() = 0;
    virtual void edit(std::function<void(ShowDescription&)> change) = 0;
    virtual void addLayerOf(const Path& fileOrFolder) = 0;
    virtual void open(const Path& set) = 0;
    /// `replace`: the performer has agreed to lose a file that is there.
    virtual void saveAs(const Path& file, bool replace) = 0;
    virtual void adjust(const Venue& venue) = 0;
    /// An empty address cancels.
    virtual void learn(const std::string& address) = 0;
    virtual void unbind(const Binding& binding) = 0;
    virtual void press(const KeyEvent& key) = 0;
};

}  // namespace pvj

#pragma once

#include "display/output_window.hpp"
#include "gl/stopwatch.hpp"
#include "live/file_watcher.hpp"
#include "live/frame_pacer.hpp"
#include "render/renderer.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// The pixels of `play`: the output window, what draws into it, and the copy of it that the panel shows.
/// Every call needs the output's GL context current.
class LiveOutput {
public:
    LiveOutput(Desktop& desktop, MonitorChoice choice, Size windowSize, const PictureSource& source, Log& log);

    OutputWindow& output() { return output_; }
    const OutputWindow& output() const { return output_; }
    PictureCache& pictures() { return pictures_; }
    Size size() const { return output_.window().size(); }

    /// Draws and presents. `load` is measured against `period`.
    void draw(const FramePlan& plan, const Venue& venue, bool wantsPreview, double period, double seconds);
    double renderScale() const { return governor_.scale(); }
    unsigned previewTexture() const { return preview_ ? preview_->texture().name() : 0; }

    bool testCard = false;
    bool wantsScreenshot = false;

private:
    /// Reads the pixels back over the next frames and saves them on a worker, so that no frame waits.
    void takeScreenshot(const Surface& surface);
    /// Keeps the renderer that it has if these do not compile.
    void useShaders(const ShaderFiles& files);
    void copyPreview(const Surface& surface);

    Log& log_;
    OutputWindow output_;
    PictureCache pictures_;
    std::unique_ptr<Renderer> renderer_;
    gl::Stopwatch stopwatch_;
    ScaleGovernor governor_;
    double timedScale_ = 1;
    std::unique_ptr<gl::RenderTarget> preview_, standIn_;
    std::optional<gl::Readback> screenshot_;
    Worker saver_{log_};
    Mailbox<ShaderFiles> editedShaders_{4};
    FileWatcher shaderWatcher_;
};

}  // namespace pvj

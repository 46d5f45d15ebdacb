#include <fmt/core.h>

#include "app/frame_pacer.hpp"
#include "app/performance.hpp"
#include "app/signals.hpp"
#include "base/text.hpp"
#include "display/output_window.hpp"
#include "gl/stopwatch.hpp"
#include "media/stills.hpp"
#include "render/renderer.hpp"

namespace pvj {
namespace {

constexpr double kPointerGlide = 0.25;

MonitorChoice chooseMonitor(const PlayOptions& options, const Desktop& desktop) {
    if (options.window) return MonitorChoice::window();
    if (!options.monitor.empty() && findMonitor(desktop.monitors(), options.monitor) == nullptr) {
        std::vector<std::string> names;
        for (const Monitor& monitor : desktop.monitors())
            names.push_back(fmt::format("{} ({})", monitor.name, names.size() + 1));
        throw Failure(fmt::format("there is no monitor '{}'; choose from {}", options.monitor, join(names, ", ")));
    }
    return MonitorChoice::monitor(options.monitor);
}

class FrameLoop {
public:
    FrameLoop(const PlayOptions& options, Log& log)
        : options_(options),
          log_(log),
          performance_(options, log),
          output_(desktop_, chooseMonitor(options, desktop_), options.window.value_or(Size{960, 540}),
                  "portalvj output", log),
          pictures_(source_, PictureBudget::live(output_.window().size()), log) {}

    void run() {
        log_.info("Ctrl+Q in the window, or Ctrl+C here, ends the show.");
        while (!stopSignalled() && !quitting_) frame();
        log_.info(fmt::format("{} frames, {} late", pacer_.frames(), pacer_.lateFrames()));
    }

private:
    void frame() {
        const double now = steadySeconds();
        const double seconds = pacer_.startFrame(now, output_.placement().monitor.refreshRate);
        desktop_.poll(now);
        output_.follow(now);
        for (const WindowEvent& event : output_.window().events(now)) handle(event);
        reportStatus();

        const Size size = output_.window().size();
        pictures_.setBudget(PictureBudget::live(size));
        const FramePlan& plan = performance_.advance(now, {seconds, size.aspect()}, pictures_);
        pictures_.update();
        if (output_.visible()) draw(plan, size, seconds);
        sleepSeconds(pacer_.restAfter(steadySeconds()));
    }

    void draw(const FramePlan& plan, Size size, double seconds) {
        if (const std::optional<double> taken = stopwatch_.takeSeconds(); taken && !options_.fixedResolution) {
            governor_.observe(*taken / pacer_.period(), timedScale_, seconds);
        }
        renderer_.workAhead();
        if (stopwatch_.start()) timedScale_ = governor_.scale();
        renderer_.draw(plan, pictures_, {0, size, governor_.scale()});
        stopwatch_.stop();
        output_.window().present();
    }

    void handle(const WindowEvent& event) {
        const Size size = output_.window().size();
        switch (event.type) {
            case WindowEvent::Type::Close: quitting_ = true; break;
            case WindowEvent::Type::Key:
                if (!event.withCtrl || event.key.action == KeyEvent::Action::Release) {
                    performance_.inputs().post(event.key);
                } else if (event.key.name == "q") {
                    quitting_ = true;
                }
                break;
            case WindowEvent::Type::PointerMoved:
                point(2 * event.x / size.width - 1, 1 - 2 * event.y / size.height);
                break;
            case WindowEvent::Type::PointerLeft: point(0, 0); break;
            default: break;
        }
    }

    void point(double x, double y) {
        performance_.show().apply({.target = {GlobalKey("/camera/mouse_x").index}, .value = x, .glide = kPointerGlide});
        performance_.show().apply({.target = {GlobalKey("/camera/mouse_y").index}, .value = y, .glide = kPointerGlide});
    }

    void reportStatus() {
        Show& show = performance_.show();
        show.report("/status/frames", static_cast<double>(pacer_.frames()));
        show.report("/status/late_frames", static_cast<double>(pacer_.lateFrames()));
        show.report("/status/fps", pacer_.fps());
        show.report("/status/render_scale", governor_.scale());
    }

    const PlayOptions& options_;
    Log& log_;
    Performance performance_;
    Desktop desktop_;
    OutputWindow output_;
    StillSource source_;
    PictureCache pictures_;
    Renderer renderer_;
    gl::Stopwatch stopwatch_;
    FramePacer pacer_;
    ScaleGovernor governor_;
    double timedScale_ = 1;
    bool quitting_ = false;
};

}  // namespace

int play(const PlayOptions& options, Log& log) {
    catchStopSignals();
    FrameLoop(options, log).run();
    return 0;
}

}  // namespace pvj

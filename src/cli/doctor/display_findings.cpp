#include <fmt/core.h>

#include <numeric>

#include "base/text.hpp"
#include "base/time.hpp"
#include "cli/doctor/findings.hpp"
#include "display/output_windows.hpp"
#include "display/vsync.hpp"
#include "gl/driver.hpp"
#include "live/output/swap_chain.hpp"

namespace pvj {
namespace {

void examineMonitors(Findings& findings, const std::vector<Monitor>& monitors) {
    for (const Monitor& monitor : monitors) {
        const auto isMirror = [&](const Monitor& other) {
            return &other < &monitor && overlap(other.rect, monitor.rect);
        };
        std::string cure = scalingProblem(monitor);
        if (monitor.refreshRate < 49)
            cure = "motion stutters at this rate; choose 50 Hz or more in the display settings";
        if (std::ranges::any_of(monitors, isMirror))
            cure = "it mirrors another monitor; choose Join or Extend in the display settings";
        findings.push_back(
            {"Monitors",
             fmt::format("{}  {}  {}  {:.2f} Hz{}{}", &monitor - monitors.data() + 1, monitor.label(),
                         toText(monitor.rect.size), monitor.refreshRate, monitor.primary ? "  primary" : "",
                         monitor.model.empty() ? "" : "  (" + monitor.model + ")"),
             cure});
    }
}

Finding examineGpu() {
    Finding finding{"GPU", fmt::format("{}, OpenGL {}", gl::rendererName(), gl::driverVersion())};
    if (gl::isSoftware())
        finding.cure = "this is software rendering, far too slow for a show; install your GPU's driver and firmware";
    return finding;
}

Finding examinePlace(const OutputWindows::Output& output) {
    const OutputWindow& window = *output.window;
    const WantedOutput& wanted = output.wanted;
    const std::string monitor = window.placement().monitor.label();
    const std::string lead = wanted.name.empty() ? "" : wanted.name + ": ";
    if (window.placement().mode != MonitorChoice::Mode::Fullscreen) {
        return {"Output", lead + (wanted.monitor.empty() ? "a window" : "there is no monitor '" + wanted.monitor + "'"),
                "plug the projector in and extend the desktop to it, or name a monitor with --monitor"};
    }
    if (window.hasLanded()) return {"Output", lead + "fullscreen on " + monitor};
    return {"Output", lead + "the desktop did not let it cover " + monitor,
            "give the desktop a rule that puts the window \"portalvj output\" there"};
}

/// Presents black until the window has settled, and then times the swaps.
std::vector<double> timeSwaps(Desktop& desktop, OutputWindows& outputs, OutputWindow& output) {
    constexpr double kSettleSeconds = 0.5;
    constexpr double kLandingSeconds = 8;
    constexpr double kMeasureSeconds = 2;
    const double start = steadySeconds();
    output.window().makeCurrent();
    SwapChain swapChain(output.window());
    const auto present = [&] {
        desktop.poll(steadySeconds());
        outputs.follow(steadySeconds());
        output.window().events(steadySeconds());
        glClear(GL_COLOR_BUFFER_BIT);
        swapChain.presentAfter(1);
        return steadySeconds();
    };
    const auto isLanding = [&] {
        return std::ranges::any_of(outputs.outputs(), [](const OutputWindows::Output& one) {
            return one.window->placement().mode == MonitorChoice::Mode::Fullscreen && !one.window->hasLanded();
        });
    };
    double now = start;
    while (now - start < (isLanding() ? kLandingSeconds : kSettleSeconds)) now = present();
    std::vector<double> intervals;
    for (const double from = now; now - from < kMeasureSeconds;) {
        const double before = std::exchange(now, present());
        intervals.push_back(now - before);
    }
    return intervals;
}

}  // namespace

Findings judgeGpus(const std::vector<Gpu>& gpus, const std::string& renderer, bool isOffloaded) {
    Findings findings;
    if (gpus.size() < 2) return findings;
    const std::optional<Gpu> stronger = strongerThanDefault(gpus);
    for (const Gpu& gpu : gpus) {
        Finding finding{"GPU", fmt::format("{} at {}, with {}{}", gpu.maker, gpu.address,
                                           gpu.driver.empty() ? "no driver" : "the driver " + gpu.driver,
                                           gpu.isDefault ? "; the default" : "")};
        // The name of the renderer cannot tell two GPUs of one maker apart.
        const bool isMakersOnly = std::ranges::count(gpus, gpu.maker, &Gpu::maker) == 1;
        const bool draws = containsName(renderer, gpu.maker) && (isMakersOnly || isOffloaded);
        if (stronger && stronger->address == gpu.address && !draws) {
            finding.cure =
                fmt::format("this stronger GPU is idle; start portalvj from its icon, or with `{} portalvj play`",
                            offloadVariablesFor(gpu));
        }
        findings.push_back(std::move(finding));
    }
    return findings;
}

Finding judgePacing(std::vector<double> intervals, double refreshRate) {
    std::ranges::sort(intervals);
    const double seconds = std::accumulate(intervals.begin(), intervals.end(), 0.0);
    const double usual = intervals[intervals.size() / 2];
    const auto late = std::ranges::count_if(intervals, [&](double interval) { return interval * refreshRate > 1.5; });
    Finding finding{"Pacing",
                    fmt::format("{:.1f} frames a second at {:.2f} Hz; usually {:.1f} ms, at worst {:.1f} ms; {} late",
                                static_cast<double>(intervals.size()) / seconds, refreshRate, usual * 1000,
                                intervals.back() * 1000, late)};
    constexpr double kTolerance = 0.05;
    if (usual * refreshRate < 1 - kTolerance) {
        finding.cure =
            "frames do not wait for this monitor, so the picture may tear; turn vsync on in the driver, "
            "unset vblank_mode, or give all monitors one rate";
    } else if (usual * refreshRate > 1 + kTolerance || late > 1) {
        finding.cure =
            "even black frames come late; close other programs, plug the charger in, and choose the "
            "performance power mode";
    }
    return finding;
}

void examineDisplay(Findings& findings, const Venue& venue, bool spareProjector) {
    Desktop desktop;
    findings.push_back({"Desktop", desktop.description()});
    if (desktop.monitors().empty()) throw Failure("the display has no monitor that is switched on");
    examineMonitors(findings, desktop.monitors());

    const std::vector<WantedOutput> wanted = wantedOutputsOf(venue);
    const auto isThere = [&desktop](const WantedOutput& output) {
        return MonitorChoice::monitor(output.monitor).place(desktop.monitors()).mode != MonitorChoice::Mode::Hidden;
    };
    const bool staysInWindows = spareProjector || std::ranges::none_of(wanted, isThere);
    Log silent(Log::Output::None);
    const std::optional<Size> windowSize = staysInWindows ? std::optional(Size{320, 180}) : std::nullopt;
    syncNvidiaTo(monitorToSyncTo(firstChoiceOf(wanted.front(), windowSize), desktop.monitors()));
    desktop.requireOpenGl();
    OutputWindows outputs(desktop, wanted, windowSize, silent);
    const auto isShown = [](const OutputWindows::Output& output) { return output.window->visible(); };
    const auto shown = std::ranges::find_if(outputs.outputs(), isShown);
    OutputWindow& timed = *(shown != outputs.outputs().end() ? *shown : outputs.outputs().front()).window;
    const std::vector<double> intervals = timeSwaps(desktop, outputs, timed);
    findings.push_back(examineGpu());
    for (const Finding& finding : judgeGpus(gpusIn(), gl::rendererName(), std::getenv("DRI_PRIME") != nullptr))
        findings.push_back(finding);
    if (spareProjector) findings.push_back({"Output", "tried in a window, since a show may be running"});
    for (const OutputWindows::Output& output : outputs.outputs()) {
        if (!spareProjector) findings.push_back(examinePlace(output));
    }
    findings.push_back(judgePacing(intervals, timed.placement().monitor.refreshRate));
}

}  // namespace pvj

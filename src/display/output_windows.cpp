#include "display/output_windows.hpp"

#include "venue/outputs.hpp"

namespace pvj {

std::vector<WantedOutput> wantedOutputsOf(const Venue& venue) {
    std::vector<WantedOutput> wanted;
    for (const VenueOutput& output : outputsOf(venue))
        wanted.push_back({.name = output.name, .monitor = output.monitor, .crop = output.crop});
    return wanted;
}

OutputWindows::OutputWindows(Desktop& desktop, const std::vector<WantedOutput>& wanted, std::optional<Size> windowSize,
                             Log& log)
    : desktop_(desktop), log_(log), windowSize_(windowSize) {
    want(wanted);
}

MonitorChoice firstChoiceOf(const WantedOutput& wanted, std::optional<Size> windowSize) {
    return windowSize ? MonitorChoice::window() : MonitorChoice::monitor(wanted.monitor);
}

bool OutputWindows::isInUse(const OutputWindow& window) const {
    return std::ranges::count(outputs_, &window, &Output::window) > 0;
}

std::vector<MonitorChoice::Placement> OutputWindows::place() {
    std::vector<MonitorChoice*> choices;
    choices.reserve(outputs_.size());
    for (Output& output : outputs_) choices.push_back(&output.choice);
    return placeAll(choices, desktop_.monitors());
}

// An output keeps its window by its name. One with a new name takes over the output that stood in its place, if that
// has gone, so that renaming does not make the picture blink.
bool OutputWindows::want(const std::vector<WantedOutput>& wanted) {
    if (std::ranges::equal(outputs_, wanted, {}, &Output::wanted)) return false;
    const std::vector<Output> before = std::exchange(outputs_, {});
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        const auto isNamedSo = [&](const Output& old) { return old.wanted.name == wanted[index].name; };
        auto old = std::ranges::find_if(before, isNamedSo);
        const bool isRenamed = old == before.end() && index < before.size() &&
                               std::ranges::count(wanted, before[index].wanted.name, &WantedOutput::name) == 0;
        if (isRenamed) old = before.begin() + static_cast<std::ptrdiff_t>(index);
        Output& output =
            outputs_.emplace_back(old != before.end() ? *old : Output{{}, firstChoiceOf(wanted[index], windowSize_)});
        if (output.window != nullptr && output.wanted.monitor != wanted[index].monitor)
            output.choice = MonitorChoice::monitor(wanted[index].monitor);
        output.wanted = wanted[index];
    }

    const std::size_t windowsBefore = windows_.size();
    const std::vector<MonitorChoice::Placement> placements = place();
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
        Output& output = outputs_[index];
        const auto spare = std::ranges::find_if(windows_, [this](const OutputWindow& one) { return !isInUse(one); });
        if (output.window == nullptr && spare != windows_.end()) output.window = &*spare;
        if (output.window == nullptr) {
            const OutputWindow::Setup setup{.name = output.wanted.name,
                                            .windowSize = windowSize_.value_or(Size{960, 540}),
                                            .number = static_cast<int>(windows_.size())};
            output.window = &windows_.emplace_back(desktop_, setup, placements[index], log_);
            output.window->window().releaseContext();
        }
        output.window->rename(output.wanted.name);
    }
    for (OutputWindow& window : windows_) {
        if (!isInUse(window)) window.retire();
    }
    return windows_.size() > windowsBefore;
}

void OutputWindows::follow(double now) {
    const std::vector<MonitorChoice::Placement> placements = place();
    for (std::size_t index = 0; index < outputs_.size(); ++index)
        outputs_[index].window->follow(placements[index], now);
}

void OutputWindows::hideAll() {
    for (OutputWindow& window : windows_) window.retire();
}

const OutputWindow* OutputWindows::find(const std::string& name) const {
    const auto found = std::ranges::find_if(outputs_, [&](const Output& output) { return output.wanted.name == name; });
    return found != outputs_.end() ? found->window : nullptr;
}

std::vector<Monitor> OutputWindows::coveredMonitors() const {
    std::vector<Monitor> covered;
    for (const Output& output : outputs_) {
        const MonitorChoice::Placement& placement = output.window->placement();
        if (placement.mode == MonitorChoice::Mode::Fullscreen) covered.push_back(placement.monitor);
    }
    return covered;
}

}  // namespace pvj

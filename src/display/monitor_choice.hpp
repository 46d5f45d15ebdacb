#pragma once

#include "display/monitors.hpp"

namespace pvj {

/// Decides where the output belongs as monitors come, go and are renamed.
class MonitorChoice {
public:
    enum class Mode { Window, Fullscreen, Hidden };
    struct Placement {
        Mode mode = Mode::Window;
        Monitor monitor;
        std::string waitsFor{};        ///< While it is hidden: the monitor that it belongs on.
        bool sharesWithPanel = false;  ///< No monitor is left for the panel, which has to be able to come to the front.
        bool operator==(const Placement&) const = default;
    };

    static MonitorChoice window() { return {true, ""}; }
    /// With an empty name: the first monitor that is not the performer's own, and a window until there is one.
    static MonitorChoice monitor(std::string nameOrNumber) { return {false, std::move(nameOrNumber)}; }

    /// `taken` are the monitors that other outputs have.
    Placement place(const std::vector<Monitor>& monitors, const std::vector<Monitor>& taken = {});
    /// The monitor that is this output's by its name, with no guessing. Null if that is not there.
    const Monitor* claim(const std::vector<Monitor>& monitors) const;
    bool isAutomatic() const { return asked_.empty(); }
    /// Of the monitor that the output is on, or waits for.
    const std::string& name() const { return projector_ ? projector_->label() : asked_; }

private:
    MonitorChoice(bool windowed, std::string asked) : windowed_(windowed), asked_(std::move(asked)) {}

    const Monitor* findFirst(const std::vector<Monitor>& monitors, const std::vector<Monitor>& taken);
    const Monitor* findAgain(const std::vector<Monitor>& monitors, const Monitor& projector,
                             const std::vector<Monitor>& taken) const;
    void remember(const std::vector<Monitor>& monitors, const Monitor& projector);

    bool windowed_;
    std::string asked_;
    bool isChosen_ = false;             ///< The performer named the projector, rather than leaving it to this class.
    std::optional<Monitor> projector_;  ///< As it was last seen.
    std::vector<Monitor> others_;       ///< Those that were there beside the projector, and so are not it.
    bool stoodApart_ = false;
};

/// Places several outputs, no two on one monitor.
std::vector<MonitorChoice::Placement> placeAll(const std::vector<MonitorChoice*>& choices,
                                               const std::vector<Monitor>& monitors);

/// X's name for the monitor that the output will be fullscreen on, now or once that is plugged in. Empty if not known.
std::string monitorToSyncTo(MonitorChoice choice, const std::vector<Monitor>& monitors);

}  // namespace pvj

#pragma once

#include <string>
#include <string_view>

#include "base/log.hpp"

namespace pvj {

/// Runs one step. If that throws, it warns once, with `lead` before the cause, and returns false.
template <typename Step>
bool attempt(Log& log, std::string_view lead, const Step& step) {
    try {
        step();
        return true;
    } catch (const std::exception& error) {
        log.warnOnce(std::string(lead) + error.what());
    } catch (...) {
        log.warnOnce(std::string(lead) + "an error of no known kind");
    }
    return false;
}

/// For a part of the frame that the picture can do without. When it fails it is switched off, and says so once.
class FaultGuard {
public:
    /// `part` is what the warning calls it, such as "the flash limiter".
    FaultGuard(const std::string& part, Log& log) : lead_("switched off " + part + ": "), log_(log) {}

    /// Runs the step unless it is switched off. Returns whether it ran to its end.
    template <typename Step>
    bool run(const Step& step) {
        isOn_ = isOn_ && attempt(log_, lead_, step);
        return isOn_;
    }
    /// For when whatever it failed on has changed.
    void switchOn() { isOn_ = true; }

private:
    std::string lead_;
    Log& log_;
    bool isOn_ = true;
};

}  // namespace pvj

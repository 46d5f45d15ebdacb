#pragma once

#include <set>

#include "base/log.hpp"
#include "control/response.hpp"

namespace pvj {

/// A parameter's value as OSC sends it: a float, an integer for whole numbers and switches, or a text.
OscArgument oscValue(const ShowParameters& show, Target target);

/// OSC sent straight to the show's own addresses, and /get.
class OscRouter {
public:
    explicit OscRouter(Log& log) : log_(log) {}

    /// Returns whether the address means anything. Answers go into `replies`.
    bool route(const OscMessage& message, const OscEvent& event, const ControlContext& context,
               std::vector<OscOutput>& replies);
    /// Takes one pattern's share of this frame's work. False, with a warning, when that is used up.
    bool admitPattern(const ShowParameters& show);
    void nextFrame() { patternWork_ = 0; }
    /// Warns of the first few unknown addresses, once each.
    void reportUnknown(const std::string& address, const ShowParameters& show);

private:
    std::vector<Target> targetsOf(const std::string& address, const ShowParameters& show);
    bool isWorthReporting(const std::string& address);
    void reportIfUnreadable(Target target, const std::string& text, const ShowParameters& show);

    Log& log_;
    std::size_t patternWork_ = 0;
    std::set<std::string> reported_;
};

}  // namespace pvj

#pragma once

#include "control/binding.hpp"

namespace pvj {

/// What TouchOSC sends by itself: the accelerometer, keep-alives, page changes and touch states.
bool isBackgroundChatter(const std::string& address);

/// Watches one control move, and works out what kind of control it is.
class Learner {
public:
    void arm(const std::string& address, const ParamSpec& spec, const std::optional<Value>& value = std::nullopt,
             bool holds = false);
    void cancel() { address_.clear(); }
    /// Empty while not armed.
    const std::string& armedFor() const { return address_; }

    /// Returns whether it took the gesture, which then must not be played.
    bool observe(const Gesture& gesture, const DeviceFilter& device);
    /// The binding, once the control has said enough. That also disarms.
    std::optional<Binding> conclude(double now);

private:
    /// Fills in how the control behaves, and returns whether that is certain.
    bool describeCc(Binding& binding) const;
    bool describeOsc(Binding& binding) const;
    void makeButton(Binding& binding, bool momentary) const;

    std::string address_;
    std::optional<Value> value_;
    bool holds_ = false;

    std::string lightFrom_;
    Kind kind_ = Kind::Number;
    std::optional<Range> range_;  ///< Of a menu, so that the control keeps its places when choices are added.
    bool targetIsMomentary_ = false, targetIsMixFader_ = false;
    DeviceFilter device_;
    std::vector<Gesture> seen_;
};

}  // namespace pvj

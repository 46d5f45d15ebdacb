#pragma once

#include <optional>
#include <string>
#include <vector>
#include "panel/widgets/style.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// While it is on, every control of the panel shows what is bound to it, and a click on one learns in place of playing.
///
/// Each control offers itself as it is drawn. A click is matched with the offers of the last frame before ImGui sees
/// it, so no control has to know of the mode.
class MappingMode {
public:
    explicit MappingMode(EngineClient& engine) : engine_(engine) {}

    bool isOn() const { return isOn_; }
    void toggle();

    /// Once a panel frame, after ImGui has been given the input and before its frame starts.
    void takeClick();

    /// For the item just drawn. With a `value`, it is a pad that sends that.
    void offer(const std::string& address, const std::optional<Value>& value, std::vector<BoundControl> controls);
    void offer(const ShowView& show, ParamId id);

    /// What to do next, and the mode's switches, for the status line.
    void drawLine(const ShowView& show);

private:
    struct Offer {
        std::string address;
        std::optional<Value> value{};
        std::vector<BoundControl> controls{};
        ScreenBox box{};
    };

    bool isChosen(const Offer& offer) const {
        return chosen_ && chosen_->address == offer.address && chosen_->value == offer.value;
    }
    void learnChosen();
    void drawChosen(const ShowView& show);

    EngineClient& engine_;
    bool isOn_ = false, wasButtonDown_ = false;
    BindingHome home_ = BindingHome::Set;
    std::vector<Offer> offers_;
    std::optional<Offer> chosen_;
};

}  // namespace pvj

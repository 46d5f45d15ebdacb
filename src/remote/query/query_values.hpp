#pragma once

#include "devices/osc/osc_codec.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// The value of every address of the live set and of the cue's look, as of the newest views. Only the thread of
/// OSCQuery uses it.
class QueryValues {
public:
    struct Reading {
        std::optional<TypedOscValue> value;  ///< An action has none.
        Range knob;
    };

    /// `cue` is null while the cue is off.
    void use(std::shared_ptr<const ShowView> live, std::shared_ptr<const ShowView> cue);
    bool hasViews() const { return live_ != nullptr; }

    // The rest needs the views.
    /// Of all the set's looks, whether they play or not.
    const std::shared_ptr<const Schema>& wholeSchema() const { return wholeSchema_; }
    const ShowView* cue() const { return cue_.get(); }
    /// By address: the ranges that follow the set or the act, such as that of /clip/launch.
    std::map<std::string, Range> changingKnobs() const;
    /// Nothing for an address that the show lacks.
    std::optional<Reading> read(const std::string& address) const;

private:
    std::shared_ptr<const ShowView> live_, cue_;
    std::shared_ptr<const Schema> wholeSchema_;
    std::optional<ParameterStore>
        otherLooks_;  ///< It has the whole schema, and the values of the looks that do not play.
};

}  // namespace pvj

#pragma once

#include <map>

#include "panel/desk.hpp"
#include "panel/style.hpp"

namespace pvj {

/// "cc 16 ch 1", "key w", "/1/fader1".
std::string sourceText(const ControlSource& source);

/// The widget for any parameter, chosen from its row in the table. Each has help, a right-click menu, and marks for
/// what is bound to it and what modulates it.
class ParameterWidgets {
public:
    explicit ParameterWidgets(Desk& desk) : desk_(desk) {}

    /// Once a panel frame, before any widget.
    void beginFrame();
    /// Its name and its control, on one line of the full width.
    void row(ParamId id);
    /// The rows from `first` up to `last` that are in `group` and can be set, under the group's heading.
    void group(std::string_view group, ParamId first, ParamId last);
    void slider(ParamId id, float width, const std::string& caption = "");
    void choice(ParamId id, float width);
    /// A switch or a trigger as a button.
    void button(ParamId id, const char* label, ImU32 color = ui::kAccent, ImVec2 size = {}, bool lit = false);
    void send(ParamId id, const Value& value, double glide = 0) {
        desk_.apply({.target = {id}, .value = value, .glide = glide});
    }

private:
    struct Bound {
        const Binding* binding;
        bool removable;
        int pickup;
    };

    void color(ParamId id);
    /// For the item just drawn.
    void decorate(ParamId id);
    void menu(ParamId id);
    void typedEntry(ParamId id);
    void modulatorMenu(ParamId id);
    void reset(ParamId id);

    Desk& desk_;
    std::multimap<ParamId, Bound> bound_;
    std::array<char, 64> typed_{};
};

}  // namespace pvj

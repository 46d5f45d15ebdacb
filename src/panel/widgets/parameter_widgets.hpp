#pragma once

#include "panel/widgets/mapping_mode.hpp"
#include "panel/widgets/parameter_menu.hpp"
#include "panel/widgets/text_fields.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// The widget for any parameter, chosen from its declaration. Each has help, a right-click menu, and marks for
/// what is bound to it and what modulates it.
class ParameterWidgets {
public:
    ParameterWidgets(EngineClient& engine, TextFields& fields, MappingMode& mapping)
        : engine_(engine), fields_(fields), mapping_(mapping), menu_(engine) {}

    /// Once a panel frame, before any widget.
    void beginFrame(const ShowView& view) { view_ = &view; }
    /// Its name and its control, on one line of the full width.
    void row(ParamId id);
    /// The rows of one shader. A point also gets a pad.
    void shaderRows(Schema::IdRange ids);

    /// Starts a line as `row` does. Returns the width that is left for its control.
    static float caption(const std::string& words, float width = captionWidth());
    static float captionWidth() { return ui::em(6.3F); }
    void slider(ParamId id, float width, const std::string& caption = "", bool showsNumber = true);
    /// A large slider from 0 to 1 with a handle, which moves as far as the pointer does, so a click never jumps.
    void fader(ParamId id, ImVec2 size, const std::string& caption);
    void choice(ParamId id, float width, const std::string& caption = "");
    /// A switch or a trigger as a button.
    void button(ParamId id, const char* label, ImU32 color = ui::kAccent, ImVec2 size = {}, bool lit = false);
    void send(ParamId id, const Value& value, double glide = 0);
    /// The same, as one step for undo.
    void sendUndoably(ParamId id, const Value& value, double glide = 0);

    /// Gives the item just drawn that parameter's name, help and menu.
    void decorate(ParamId id);
    /// The part of a menu that learns and removes controls. With a `value`, it is for buttons that send that.
    /// `label` takes the place of the usual words.
    void learnMenu(ParamId id, const std::optional<Value>& value = std::nullopt, const char* label = nullptr) {
        menu_.drawLearning(*view_, id, value, label);
    }
    bool hasButtonFor(ParamId id, const std::optional<Value>& value = std::nullopt) const;

private:
    const ParameterStore& store() const { return view_->store; }

    void dragSlider(ParamId id, float left, float width);
    /// At the right end of a slider, if there is room after `left`.
    void drawBindingTag(ParamId id, float left, ImVec2 topRight) const;
    void pad(ParamId x, ImVec2 size);
    void color(ParamId id);
    void textField(ParamId id, float width);

    EngineClient& engine_;
    TextFields& fields_;
    MappingMode& mapping_;
    ParameterMenu menu_;
    const ShowView* view_ = nullptr;
    float faderGrip_ = 0;   ///< From the handle to the pointer, in pixels.
    double faderRest_ = 0;  ///< Where the fader rested when it was gripped.
};

}  // namespace pvj

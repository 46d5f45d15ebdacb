#include "panel/widgets/parameter_menu.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "panel/widgets/style.hpp"
#include "show/set/words.hpp"

namespace pvj {

std::string sourceText(const ControlSource& source) {
    if (source.kind == ControlKind::Osc)
        return source.match.empty() ? source.name : source.name + " " + argumentsText(source.match);
    if (source.kind == ControlKind::Key) return "key " + source.name;
    const std::string control =
        source.kind == ControlKind::PitchBend
            ? "pitch bend"
            : fmt::format("{} {}", kControlKeys[static_cast<std::size_t>(source.kind)], source.number);
    return source.channel == 0 ? control : fmt::format("{} ch {}", control, source.channel);
}

void drawDisplaced(const ShowView& show, EngineClient& engine) {
    const DisplacedBindings& displaced = show.displaced;
    const auto wordsOf = [&show](const Binding& binding) { return wordsFor(binding.to, binding.value, *show.set); };
    if (ui::button("Keep both"))
        engine.post(request::EditBindings{.added = displaced.bindings, .home = displaced.home});
    ImGui::SameLine();
    if (ui::button("That is right")) engine.post(request::EditBindings{});
    ImGui::SameLine();
    ui::text(printable(fmt::format("{} now plays {}, and no longer {}.", sourceText(displaced.by.source),
                                   wordsOf(displaced.by), wordsOf(displaced.bindings.front()))),
             ui::kLive);
}

void ParameterMenu::jumpTo(const ShowView& view, ParamId id, const Value& value) {
    engine_.post(
        request::SetValue{.address = view.addressOf(id), .value = value, .glide = kJumpGlide, .isUndoStep = true});
}

void ParameterMenu::drawTypedEntry(const ShowView& view, ParamId id) {
    const ParamSpec& spec = *view.store[id].spec;
    if (ImGui::IsWindowAppearing()) {
        typed_ = {};
        toText(spec, view.store.portable({id})).copy(typed_.data(), typed_.size() - 1);
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ui::em(14));
    const bool entered = ImGui::InputText("##typed", typed_.data(), typed_.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const ParsedValue parsed = parseValue(spec, {}, typed_.data());
    if (!parsed.value && typed_[0] != 0) ui::wrapped(parsed.problem, ui::kLive);
    if (!entered || !parsed.value) return;
    jumpTo(view, id, *parsed.value);
    ImGui::CloseCurrentPopup();
}

void ParameterMenu::drawModulating(const ShowView& view, ParamId id) {
    const Parameter& parameter = view.store[id];
    const auto offer = [&](const char* label, ModulatorShape shape) {
        if (!ui::menuItem(label)) return;
        // A value at its upper limit can only be moved down.
        const double direction = parameter.value == Value(parameter.spec->limits.high) ? -1 : 1;
        const double depth = direction * (parameter.knob.high - parameter.knob.low) / 10;
        engine_.post(request::Edit{AddModulator{.target = view.store.address({id}), .shape = shape, .depth = depth}});
    };
    ImGui::Separator();
    offer("Attach an LFO", ModulatorShape::Sine);
    offer("Pulse on the beat", ModulatorShape::Envelope);
    if (ImGui::BeginMenu("Follow the audio")) {
        offer("level", ModulatorShape::Level);
        offer("bass", ModulatorShape::Bass);
        offer("mid", ModulatorShape::Mid);
        offer("high", ModulatorShape::High);
        ImGui::Separator();
        offer("calm passages", ModulatorShape::Calm);
        offer("builds", ModulatorShape::Build);
        offer("drops", ModulatorShape::Drop);
        offer("how sure the beat is", ModulatorShape::Sure);
        ImGui::EndMenu();
    }
}

void ParameterMenu::drawMacros(const ShowView& view, ParamId id) {
    const bool isOpen = ImGui::BeginMenu("Add to a macro");
    if (!isOpen) return ui::name("Add to a macro");
    // From where it is to the farther end of its knob.
    const Range knob = view.store[id].knob;
    const double now = view.store.number(Target{id});
    const MacroTarget target{.address = view.store.address({id}),
                             .range = {now, knob.high - now >= now - knob.low ? knob.high : knob.low}};
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        MacroDescription macro = view.look->parts.macros[index];
        const bool hasIt = std::ranges::count(macro.targets, target.address, &MacroTarget::address) > 0;
        ImGui::PushID(static_cast<int>(index));
        if (ui::menuItem(macroTitle(macro, index), !hasIt, macro.targets.empty() ? "free" : nullptr)) {
            macro.targets.push_back(target);
            engine_.post(request::Edit{SetMacro{.index = index, .macro = macro}});
        }
        ImGui::PopID();
    }
    ImGui::EndMenu();
}

// A control is learned for the plain address, even in the cue, since it is to play that look once it is live.
void ParameterMenu::drawLearning(const ShowView& view, ParamId id, const std::optional<Value>& value,
                                 const char* label) {
    Address address = Address::parse(view.store.address({id}));
    const bool isPad = value || address.section == Section::Scene || address.section == Section::Act ||
                       address.section == Section::Title;
    if (label == nullptr) label = isPad ? "Learn a pad or key" : "Learn a MIDI, OSC or key control";
    if (ui::menuItem(label)) engine_.post(request::Learn{address.text(), value});
    if (address.section == Section::Layer && ui::menuItem("Learn it for whichever layer is selected")) {
        address.section = Section::Selected;
        engine_.post(request::Learn{address.text(), value});
    }
    const auto [first, last] = view.bindings->byParameter.equal_range(id);
    for (auto bound = first; bound != last; ++bound) {
        const BoundControl& control = bound->second;
        if (value && control.binding.value != value) continue;
        const std::string words = (control.canBeRemoved ? "Remove " : "") + sourceText(control.binding.source);
        if (ui::menuItem(words, control.canBeRemoved, control.canBeRemoved ? nullptr : "from a file"))
            engine_.post(request::EditBindings{.removed = {control.binding}});
    }
}

void ParameterMenu::draw(const ShowView& view, ParamId id) {
    const ParamSpec& spec = *view.store[id].spec;
    ui::text(wordsFor(view.store.address({id}), *view.set));
    ui::text(view.addressOf(id), ui::kQuiet);
    if (spec.continuous() || spec.kind == Kind::Integer) drawTypedEntry(view, id);
    if (spec.kind != Kind::Trigger && ui::menuItem("Reset", true, spec.kind == Kind::Number ? "Ctrl+click" : nullptr))
        jumpTo(view, id, startValue(spec));
    ImGui::Separator();
    drawLearning(view, id, std::nullopt);
    if (canFollowMacro(spec, id)) drawMacros(view, id);
    if (canBeModulated(spec)) drawModulating(view, id);
}

}  // namespace pvj

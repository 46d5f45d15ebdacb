#include "panel/widgets/parameter_widgets.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "show/edits.hpp"

namespace pvj {
namespace {

using ui::em;
constexpr double kDragGlide = 0.05;
/// Authors of shaders write long labels.
constexpr float kShaderCaptionEms = 8.5F;

}  // namespace

void ParameterWidgets::send(ParamId id, const Value& value, double glide) {
    engine_.post(request::SetValue{.address = view_->addressOf(id), .value = value, .glide = glide});
}

void ParameterWidgets::sendUndoably(ParamId id, const Value& value, double glide) {
    engine_.post(
        request::SetValue{.address = view_->addressOf(id), .value = value, .glide = glide, .isUndoStep = true});
}

float ParameterWidgets::caption(const std::string& words, float width) {
    const float left = ImGui::GetCursorPosX();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::AlignTextToFramePadding();
    ImGui::PushClipRect(corner, {corner.x + width - em(0.2F), corner.y + ImGui::GetFrameHeight()}, true);
    ui::text(words);
    ImGui::PopClipRect();
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + width);
    return ImGui::GetContentRegionAvail().x;
}

void ParameterWidgets::row(ParamId id) {
    const ParamSpec& spec = *store()[id].spec;
    if (!ImGui::IsRectVisible({1, ImGui::GetFrameHeight()})) {
        ImGui::Dummy({1, ImGui::GetFrameHeight()});
        return;
    }
    const float width = caption(spec.kind == Kind::Trigger ? "" : captionOf(spec),
                                spec.has(Trait::OfShader) ? em(kShaderCaptionEms) : captionWidth());
    const bool isOn = store().number(Target{id}) != 0;
    switch (spec.kind) {
        case Kind::Switch: button(id, isOn ? "on###switch" : "off###switch", ui::kAccent, {em(4), 0}); break;
        case Kind::Trigger:
            button(id, (ui::drawable(captionOf(spec)) + "###trigger").c_str(), ui::kAccent, {width, 0});
            break;
        case Kind::Choice: choice(id, width); break;
        case Kind::Color: color(id); break;
        case Kind::Text: textField(id, width); break;
        default: slider(id, width);
    }
}

void ParameterWidgets::shaderRows(Schema::IdRange ids) {
    for (ParamId id = ids.first; id < ids.end; ++id) {
        const ParamSpec& spec = *store()[id].spec;
        if (!spec.has(Trait::StartsPoint)) {
            row(id);
            continue;
        }
        const float height = 2 * ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.y;
        caption(spec.label.substr(0, spec.label.rfind(' ')), em(kShaderCaptionEms));
        pad(id, {height * 16 / 9, height});
        ImGui::SameLine();
        ImGui::BeginGroup();
        slider(id, ImGui::GetContentRegionAvail().x, "x  ");
        slider(id + 1, ImGui::GetContentRegionAvail().x, "y  ");
        ImGui::EndGroup();
        ++id;
    }
}

void ParameterWidgets::pad(ParamId x, ImVec2 size) {
    const ParamId y = x + 1;
    ImGui::PushID(static_cast<int>(x));
    ImGui::InvisibleButton("pad", size);
    ImGui::PopID();
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated()) engine_.post(request::Checkpoint{view_->addressOf(x)});
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0))) {
        send(x, valueAt((io.MousePos.x - low.x) / size.x, store()[x].knob, Taper::Linear), kDragGlide);
        send(y, valueAt((high.y - io.MousePos.y) / size.y, store()[y].knob, Taper::Linear), kDragGlide);
    }
    const auto shareOf = [this](ParamId id) {
        return static_cast<float>(positionOf(store().number(Target{id}), store()[id].knob, Taper::Linear));
    };
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(low, high,
                       ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg),
                       ImGui::GetStyle().FrameRounding);
    draw.AddCircleFilled({low.x + size.x * shareOf(x), high.y - size.y * shareOf(y)}, em(0.3F), ui::kAccent);
}

/// For the slider just drawn. A plain drag follows the pointer, Shift drags finely from where the value is, and a click
/// with Ctrl resets.
void ParameterWidgets::dragSlider(ParamId id, float left, float width) {
    if (!ImGui::IsItemActive()) return;
    const Parameter& parameter = store()[id];
    const ImGuiIO& io = ImGui::GetIO();
    const bool isPress = ImGui::IsItemActivated();
    if (isPress && (isPartOfLook(*parameter.spec) || isWork(*parameter.spec)))
        engine_.post(request::Checkpoint{view_->addressOf(id)});
    if (io.KeyCtrl) {
        if (isPress) send(id, startValue(*parameter.spec), kJumpGlide);
        return;
    }
    if (io.MouseDelta.x == 0 && (!isPress || io.KeyShift)) return;
    const double current = positionOf(std::get<double>(parameter.value), parameter.knob, parameter.spec->taper);
    const double position = io.KeyShift ? current + io.MouseDelta.x / 10 / width : (io.MousePos.x - left) / width;
    send(id, valueAt(position, parameter.knob, parameter.spec->taper), kDragGlide);
}

void ParameterWidgets::drawBindingTag(ParamId id, float left, ImVec2 topRight) const {
    // Of several controls, MIDI is named before OSC. Keys are not named.
    const auto [first, last] = view_->bindings->byParameter.equal_range(id);
    const auto shown = std::min_element(first, last, [](const auto& a, const auto& b) {
        return a.second.binding.source.kind < b.second.binding.source.kind;
    });
    if (mapping_.isOn() || shown == last || shown->second.binding.source.kind == ControlKind::Key) return;
    const int pickup = view_->pickupDirections.contains(id) ? view_->pickupDirections.at(id) : 0;
    std::string tag = ui::drawable(sourceText(shown->second.binding.source));
    if (pickup != 0) tag.insert(0, pickup > 0 ? "raise \u2191 " : "lower \u2193 ");
    const float x = topRight.x - ImGui::CalcTextSize(tag.c_str()).x - em(0.4F);
    if (x > left)
        ImGui::GetWindowDrawList()->AddText({x, topRight.y}, pickup != 0 ? ui::kLive : ui::kQuiet, tag.c_str());
}

void ParameterWidgets::slider(ParamId id, float width, const std::string& caption, bool showsNumber) {
    const Parameter& parameter = store()[id];
    const ParamSpec& spec = *parameter.spec;
    const double value = std::get<double>(parameter.value);
    ImGui::PushID(static_cast<int>(id));
    ImGui::InvisibleButton("slider", {std::max(width, 1.0F), ImGui::GetFrameHeight()});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const auto xOf = [&](double number) {
        return low.x + width * static_cast<float>(positionOf(number, parameter.knob, spec.taper));
    };
    dragSlider(id, low.x, width);

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    const float zero = xOf(0);
    draw.AddRectFilled(
        low, high, ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg), rounding);
    draw.AddRectFilled({std::min(zero, xOf(value)), low.y},
                       {std::max({zero, xOf(value), std::min(zero, xOf(value)) + 2}), high.y},
                       ImGui::GetColorU32(ImGuiCol_Header), rounding);
    if (view_->modulated.contains(id)) {
        const float x = xOf(view_->modulated.at(id));
        draw.AddRectFilled({std::min(x, xOf(value)) - 1, high.y - em(0.2F)}, {std::max(x, xOf(value)) + 1, high.y},
                           ui::kLive);
    }
    int decimals = parameter.knob.high - parameter.knob.low > 20 ? 1 : 2;
    if (parameter.knob.high - parameter.knob.low < 0.2) decimals = 3;
    if (spec.kind == Kind::Integer) decimals = 0;
    const std::string label = showsNumber ? fmt::format("{}{:.{}f}{}", caption, value, decimals, spec.unit) : caption;
    const ImVec4 box{low.x, low.y, high.x, high.y};
    draw.AddText(nullptr, 0, {low.x + em(0.5F), low.y + ImGui::GetStyle().FramePadding.y},
                 ImGui::GetColorU32(ImGuiCol_Text), label.c_str(), nullptr, 0, &box);
    drawBindingTag(id, low.x + ImGui::CalcTextSize(label.c_str()).x + em(0.8F),
                   {high.x, low.y + ImGui::GetStyle().FramePadding.y});
    decorate(id);
    ImGui::PopID();
}

void ParameterWidgets::fader(ParamId id, ImVec2 size, const std::string& caption) {
    const float handle = em(1.3F);
    ImGui::InvisibleButton("fader", {std::max(size.x, 2 * handle), size.y});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float travel = high.x - low.x - handle;
    const float x = low.x + travel * static_cast<float>(store().number(Target{id}));
    const float pointer = ImGui::GetIO().MousePos.x;
    if (ImGui::IsItemActivated()) {
        faderGrip_ = pointer - x;
        faderRest_ = view_->mix.restingEnd;
    }
    // One drag is one mix, so that a hand that slips back at the end does not start another.
    if (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0 && faderRest_ >= 0) {
        const double position = saturate((pointer - faderGrip_ - low.x) / travel);
        send(id, position, kDragGlide);
        if (position == 1 - faderRest_) faderRest_ = -1;
    }

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    draw.AddRectFilled(
        low, high, ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg), rounding);
    const float rest = low.x + travel * static_cast<float>(view_->mix.restingEnd);
    draw.AddRectFilled({std::min(rest, x), low.y}, {std::max(rest, x) + handle, high.y},
                       ImGui::GetColorU32(IM_COL32(90, 200, 130, 90)), rounding);
    if (x == rest) ui::centredText(caption, low, high, ImGui::GetColorU32(ui::kQuiet));
    draw.AddRectFilled({x, low.y}, {x + handle, high.y}, ImGui::GetColorU32(ImGuiCol_Text), rounding);
    if (size.y > em(2)) drawBindingTag(id, low.x, {high.x - handle, high.y - em(1.1F)});
    decorate(id);
}

void ParameterWidgets::choice(ParamId id, float width, const std::string& caption) {
    const ParamSpec& spec = *store()[id].spec;
    std::vector<std::string> names = store().choices(spec);
    const Schema::Owner owner = store().schema().ownerOf(id);
    const bool hasOwnImage = spec.has(Trait::NamesPlaylist) && view_->look->parts.layers[owner.index].image;
    if (hasOwnImage) names.insert(names.begin(), spec.automaticWord);
    ImGui::PushID(static_cast<int>(id));
    ImGui::SetNextItemWidth(width);
    const auto shown = [&](const std::string& name) {
        if (!spec.has(Trait::NamesPlaylist)) return name;
        const bool meansAct = name == kPlaylistOfAct && !indexNamed(view_->set->playlists, name);
        return meansAct ? "the act's pictures" : shownNameAmong(view_->set->playlists, name);
    };
    std::vector<std::string> options;
    std::ranges::transform(names, std::back_inserter(options), shown);
    const std::optional<std::size_t> picked =
        ui::combo("choice", shown(toText(spec, store().portable({id}))), options, caption);
    if (picked) sendUndoably(id, names[*picked]);
    decorate(id);
    ImGui::PopID();
}

void ParameterWidgets::button(ParamId id, const char* label, ImU32 color, ImVec2 size, bool lit) {
    const Parameter& parameter = store()[id];
    const bool isOn = parameter.value != Value(0.0);
    ImGui::PushID(static_cast<int>(id));
    ui::lamp(label, isOn || lit, color, size);
    // On the press, not the release: a tap or a blackout must not wait for the finger to lift.
    if (ImGui::IsItemActivated()) {
        const double value = isOn ? 0 : 1;
        if (isPartOfLook(*parameter.spec) || isWork(*parameter.spec) || parameter.spec->has(Trait::ChangesLook)) {
            sendUndoably(id, value);
        } else {
            send(id, value);
        }
    }
    decorate(id);
    ImGui::PopID();
}

void ParameterWidgets::color(ParamId id) {
    const Color now = std::get<Color>(store()[id].value);
    std::array channels{static_cast<float>(now.r), static_cast<float>(now.g), static_cast<float>(now.b),
                        static_cast<float>(now.a)};
    ImGui::PushID(static_cast<int>(id));
    if (ImGui::ColorButton("##color", {channels[0], channels[1], channels[2], 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {em(4), 0})) {
        engine_.post(request::Checkpoint{view_->addressOf(id)});
        ImGui::OpenPopup("picker");
    }
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui::kQuiet,
                                        ImGui::GetStyle().FrameRounding);
    decorate(id);
    ImGui::SameLine();
    ui::text(toHex(now), ui::kQuiet);
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(em(14));
        const bool hasAlpha = store()[id].spec->has(Trait::OfShader);
        if (ImGui::ColorPicker4("##picker", channels.data(),
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                                    (hasAlpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha))) {
            send(id, Color{channels[0], channels[1], channels[2], hasAlpha ? channels[3] : now.a}, kDragGlide);
        }
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void ParameterWidgets::textField(ParamId id, float width) {
    if (const std::optional<std::string> typed = fields_.text(store().address({id}), store().text(id), width))
        sendUndoably(id, *typed);
    ui::help(fmt::format("{}\n{}\nEnter shows it.", store()[id].spec->help, view_->addressOf(id)));
}

void ParameterWidgets::decorate(ParamId id) {
    const Parameter& parameter = store()[id];
    ui::name(store().address({id}));
    mapping_.offer(*view_, id);
    const std::optional<Target> learning =
        view_->learningFor.empty() ? std::nullopt : store().resolve(view_->learningFor);
    if (learning && learning->id == id) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui::kLive,
                                            ImGui::GetStyle().FrameRounding, 0, 2);
    }
    if (ImGui::IsItemHovered()) {
        std::string words = fmt::format("{}\n{}", parameter.spec->help, view_->addressOf(id));
        const auto [first, last] = view_->bindings->byParameter.equal_range(id);
        for (auto bound = first; bound != last; ++bound)
            words += "\nBound to " + sourceText(bound->second.binding.source);
        ui::help(words + "\nRight-click to type, reset, learn or modulate.");
    }
    if (ImGui::BeginPopupContextItem("menu")) {
        menu_.draw(*view_, id);
        ImGui::EndPopup();
    }
}

bool ParameterWidgets::hasButtonFor(ParamId id, const std::optional<Value>& value) const {
    const auto [first, last] = view_->bindings->byParameter.equal_range(id);
    return std::any_of(first, last, [&value](const auto& entry) {
        return entry.second.canBeRemoved && entry.second.binding.value == value;
    });
}

}  // namespace pvj

#include "panel/perform/clip_menu.hpp"

#include "panel/parts/previews.hpp"
#include "panel/perform/menu_rows.hpp"
#include "panel/widgets/number_bar.hpp"
#include "show/clips/clip_names.hpp"
#include "show/layers/clip_settings.hpp"

namespace pvj {
namespace {

using ui::em;

constexpr const char* kAsTheLayer = "as the layer";

bool isTrimPoint(const ParamSpec* spec) {
    return spec->name == LayerKey("clip_in").name() || spec->name == LayerKey("clip_out").name();
}

void editClipChoice(const ParamSpec& spec, const std::string& label, ClipSettings& settings) {
    std::vector<std::string> options = spec.kind == Kind::Switch ? std::vector<std::string>{"off", "on"} : spec.choices;
    options.insert(options.begin(), kAsTheLayer);
    const auto own = settings.find(spec.name);
    const std::size_t current = own == settings.end() ? 0 : static_cast<std::size_t>(own->second) + 1;
    const std::optional<std::size_t> picked =
        menu::pickPlace(label.c_str(), options[std::min(current, options.size() - 1)], options);
    ui::help(spec.help);
    if (!picked) return;
    settings.erase(spec.name);
    if (*picked > 0) settings[spec.name] = static_cast<double>(*picked - 1);
}

/// It changes only when a drag ends, since each change is an edit of the set.
void editClipNumber(const ParamSpec& spec, const std::string& label, double clipSeconds, ClipSettings& settings) {
    const bool isPlace = isTrimPoint(&spec);
    // A place is kept as a share of the clip, and shown in seconds.
    const double scale = isPlace ? clipSeconds : 1;
    const auto own = settings.find(spec.name);
    const bool isSet = own != settings.end();
    const float clearWidth = em(1.5F);
    ParameterWidgets::caption(isPlace ? label + ", seconds" : label);
    const NumberBar bar{.name = spec.name,
                        .value = isSet ? own->second * scale : 0,
                        .range = {spec.knob.low * scale, spec.knob.high * scale},
                        .decimals = spec.kind == Kind::Integer ? 0 : 2,
                        .size = {menu::controlWidth() - clearWidth - ImGui::GetStyle().ItemSpacing.x, 0},
                        .isSet = isSet,
                        .wordsIfUnset = kAsTheLayer};
    if (const NumberBar::Drag drag = bar.draw(); drag.hasEnded) settings[spec.name] = drag.value / scale;
    ui::help(spec.help);
    ImGui::SameLine();
    ImGui::BeginDisabled(!isSet);
    if (ImGui::Button(("×##" + spec.name).c_str(), {clearWidth, 0})) settings.erase(spec.name);
    ui::name("clear " + spec.name);
    ui::help("Leaves it to the layer again");
    ImGui::EndDisabled();
}

void editLaunchOnly(const ParamSpec& spec, ClipSettings& settings) {
    bool isOn = isLaunchOnly(&settings);
    if (ImGui::Checkbox("Only when launched", &isOn)) {
        settings.erase(spec.name);
        if (isOn) settings[spec.name] = 1;
    }
    ui::name(spec.name);
    ui::help(spec.help);
}

bool clearsAtItsEnd(const ClipSettings& settings) {
    return static_cast<ClipMode>(clipSetting(&settings, "clip_mode", 0)) == ClipMode::Clear;
}

void drawClipSettings(const PanelFrame& frame, const PlaylistDescription& playlist, const SourceSpec& source) {
    const ClipSettings* own = playlist.settingsOf(source);
    const ClipSettings before = own != nullptr ? *own : ClipSettings{};
    ClipSettings settings = before;
    std::vector<const ParamSpec*> specs = clipSettingSpecs();
    // Trimming is what a clip needs most often, so it comes first.
    std::stable_partition(specs.begin(), specs.end(), isTrimPoint);
    for (const ParamSpec* spec : specs) {
        const std::string caption = captionOf(*spec);
        const std::string label = caption.substr(caption.find(' ') + 1);
        if (spec->name == kLaunchOnly) {
            editLaunchOnly(*spec, settings);
        } else if (spec->kind == Kind::Choice || spec->kind == Kind::Switch) {
            editClipChoice(*spec, label, settings);
        } else {
            editClipNumber(*spec, label, frame.thumbnails.lengthOf(source), settings);
        }
    }
    // In the playlist's round, such a clip would leave the wall empty for the rest of its turn.
    if (clearsAtItsEnd(settings) && !clearsAtItsEnd(before)) settings[std::string(kLaunchOnly)] = 1;
    if (settings != before) frame.edit(SetClip{.playlist = playlist.name, .file = source.name, .settings = settings});
}

}  // namespace

std::vector<BoundControl> controlsOfClip(const ShowView& show, const SourceSpec& source) {
    std::vector<BoundControl> controls;
    for (const GlobalKey key : {GlobalKey("/clip/launch"), GlobalKey("/clip/full")}) {
        const auto [first, last] = show.bindings->byParameter.equal_range(key.index);
        for (auto bound = first; bound != last; ++bound) {
            const std::optional<Value>& value = bound->second.binding.value;
            const auto* name = value ? std::get_if<std::string>(&*value) : nullptr;
            if (name != nullptr && fitsClipName(*name, source)) controls.push_back(bound->second);
        }
    }
    return controls;
}

void offerClipToMap(const PanelFrame& frame, GlobalKey address, const SourceSpec& source, std::size_t place) {
    if (!frame.mapping.isOn()) return;
    std::vector<BoundControl> controls;
    const auto [first, last] = frame.show.bindings->byParameter.equal_range(address.index);
    for (auto bound = first; bound != last; ++bound) {
        const std::optional<Value>& value = bound->second.binding.value;
        const auto* name = value ? std::get_if<std::string>(&*value) : nullptr;
        if (name != nullptr ? fitsClipName(*name, source) : value == Value(static_cast<double>(place + 1)))
            controls.push_back(bound->second);
    }
    frame.mapping.offer(std::string(address.name()), clipNameOf(source, *frame.show.set), std::move(controls));
}

void drawClipLearning(const PanelFrame& frame, const SourceSpec& source) {
    const auto offer = [&](const char* label, GlobalKey key, bool holds) {
        if (!ui::menuItem(label)) return;
        frame.engine.post(request::Learn{
            .address = std::string(key.name()), .value = clipNameOf(source, *frame.show.set), .holds = holds});
    };
    ui::text("Learn a pad or key that shows it", ui::kQuiet);
    offer("In the look", "/clip/launch", false);
    offer("In the look, while held", "/clip/launch", true);
    offer("Full screen", "/clip/full", false);
    offer("Full screen, while held", "/clip/full", true);
    for (const BoundControl& control : controlsOfClip(frame.show, source)) {
        const bool isFull = sameName(control.binding.to, GlobalKey("/clip/full").name());
        const char* does = isFull ? "full screen" : "in the look";
        const std::string label = (control.canBeRemoved ? "Remove " : "") + sourceText(control.binding.source);
        if (ui::menuItem(label, control.canBeRemoved, control.canBeRemoved ? does : "from a file"))
            frame.engine.post(request::EditBindings{.removed = {control.binding}});
    }
}

void drawClipMenu(const PanelFrame& frame, const PlaylistDescription& playlist, std::size_t index) {
    const SourceSpec& source = (*playlist.sources)[index];
    ui::text(fileTitle(source));
    if (frame.thumbnails.lengthOf(source) > 0) drawClipSettings(frame, playlist, source);
    ImGui::Separator();
    drawClipLearning(frame, source);
    ImGui::Separator();
    if (ui::menuItem("Make a palette of it", source.kind == SourceKind::File)) frame.palettes.makeFrom(source);
    const ListedPicture picture{.playlist = playlist.name, .index = index, .source = source};
    if (const std::optional<int> places = menu::move(index, playlist.sources->size()))
        frame.edit(MovePicture{.picture = picture, .places = *places});
    if (ui::menuItem("Take out of the playlist", playlist.sources->size() > 1)) frame.edit(RemovePicture{picture});
    ui::help("The file stays where it is");
}

}  // namespace pvj

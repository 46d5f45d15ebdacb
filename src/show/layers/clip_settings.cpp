#include "show/layers/clip_settings.hpp"

namespace pvj {

std::vector<const ParamSpec*> clipSettingSpecs() {
    static const ParamSpec kLaunchOnlySpec{
        .name = std::string(kLaunchOnly),
        .kind = Kind::Switch,
        .knob = {0, 1},
        .limits = {0, 1},
        .help = "It plays only when it is launched, as a sting does. The playlist passes over it"};
    std::vector<const ParamSpec*> specs;
    for (const ParamSpec& spec : ParamTable::layer().specs()) {
        if (spec.name.starts_with("clip_") && isWritable(spec)) specs.push_back(&spec);
    }
    specs.push_back(&kLaunchOnlySpec);
    return specs;
}

bool isLaunchOnly(const ClipSettings* settings) {
    if (settings == nullptr) return false;
    const auto found = settings->find(std::string(kLaunchOnly));
    return found != settings->end() && found->second != 0;
}

double clipSetting(const ClipSettings* settings, LayerKey key, double otherwise) {
    if (settings == nullptr) return otherwise;
    const auto found = settings->find(std::string(key.name()));
    return found == settings->end() ? otherwise : kLayerTable[key.index].limits.clamp(found->second);
}

ClipControls withClipSettings(ClipControls controls, const ClipSettings* settings) {
    if (settings == nullptr) return controls;
    const double in = clipSetting(settings, "clip_in", controls.span.low);
    const double out = clipSetting(settings, "clip_out", controls.span.high);
    controls.span = {std::min(in, out), std::max(in, out)};
    controls.rate = clipSetting(settings, "clip_rate", controls.rate);
    controls.beats = clipSetting(settings, "clip_beats", controls.beats);
    controls.isPaused = clipSetting(settings, "clip_pause", controls.isPaused ? 1 : 0) != 0;
    controls.mode = static_cast<ClipMode>(clipSetting(settings, "clip_mode", static_cast<double>(controls.mode)));
    controls.direction =
        static_cast<ClipDirection>(clipSetting(settings, "clip_direction", static_cast<double>(controls.direction)));
    return controls;
}

ClipAtHand clipAtHandOf(const SourceSpec& source, const PlaylistDescription& playlist) {
    const ClipSettings* settings = playlist.settingsOf(source);
    const ClipControls controls = withClipSettings({}, settings);
    const double position = clipSetting(settings, "clip_position", 0);
    return {.source = source,
            .startShare = position > 0 ? controls.span.clamp(position) : controls.startShare(),
            .runsBackwards = controls.direction == ClipDirection::Reverse};
}

}  // namespace pvj

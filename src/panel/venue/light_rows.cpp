#include "panel/venue/light_rows.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "panel/venue/venue_rows.hpp"
#include "venue/light_addresses.hpp"

namespace pvj {
namespace {

/// `owner` tells the light's rows from the desk's.
void drawCount(const PanelFrame& frame, const std::string& owner, const char* label, int& count, Range limits) {
    rowLabel(label);
    if (const std::optional<double> typed = frame.fields.number(owner + " " + label, count, -1))
        count = static_cast<int>(std::lround(limits.clamp(*typed)));
}

void drawKnob(const char* label, double& value, Range knob) {
    rowLabel(label);
    ImGui::SliderScalar((std::string("##") + label).c_str(), ImGuiDataType_Double, &value, &knob.low, &knob.high,
                        "%.2f", ImGuiSliderFlags_AlwaysClamp);
    ui::name(std::string("light ") + label);
}

template <typename Patched>
void drawUniverseAndAddress(const PanelFrame& frame, const std::string& owner, Patched& patched) {
    const Range universes = universesOf(patched.protocol);
    patched.universe = static_cast<int>(universes.clamp(patched.universe));
    drawCount(frame, owner, "universe", patched.universe, universes);
    ui::help("Art-Net counts from 0, and sACN from 1. Many desks show Art-Net's 0 as 1.");
    drawCount(frame, owner, "address", patched.address, {1, kDmxChannels});
}

void drawDestination(const PanelFrame& frame, std::vector<StageLight>& lights, std::size_t index,
                     std::string& problem) {
    const StageLight light = lights[index];
    rowLabel("to");
    const char* hint = light.protocol == DmxProtocol::Sacn ? "multicast" : "the nodes that answer";
    const std::optional<std::string> typed =
        frame.fields.text("light to", light.to ? hostText(*light.to) : "", -1, hint);
    ui::help("The address of one node, such as 10.0.0.5. Lights that share a universe share this too.");
    if (!typed) return;
    const std::optional<std::uint32_t> host = parseHost(std::string(trim(*typed)));
    if (!host && !trim(*typed).empty()) {
        problem = fmt::format("'{}' is not an address such as 10.0.0.5", *typed);
        return;
    }
    lights[index].to = host;
    if (!findLightProblem(lights)) return;
    // One at a time, the lights of a universe could never all get a node, nor lose it.
    const auto span = [](const StageLight& one) { return std::pair(one.universe, runsOf(one).back().universe); };
    auto shared = span(light);
    // A strip over several universes ties them together, so this goes round until no more are drawn in.
    for (std::size_t round = 0; round < lights.size(); ++round) {
        for (StageLight& other : lights) {
            if (other.protocol != light.protocol || other.to != light.to) continue;
            const auto [first, last] = span(other);
            if (first > shared.second || last < shared.first) continue;
            other.to = host;
            shared = {std::min(shared.first, first), std::max(shared.second, last)};
        }
    }
}

void drawChannels(const PanelFrame& frame, StageLight& light, std::string& problem) {
    rowLabel("channels");
    const std::optional<std::string> typed = frame.fields.text("light channels", toText(light.channels), -1);
    ui::help(
        "In the fixture's order: r, g, b, w for white, d for a dimmer, or a fixed value. As in grb, or drgb 0 255.");
    try {
        if (typed) light.channels = parseLightChannels(*typed);
    } catch (const Failure& failure) {
        problem = failure.what();
    }
}

void drawChartButton(const PanelFrame& frame) {
    const auto isOfDesk = [](const ListedBinding& listed) { return listed.binding.source.isDmx(); };
    if (std::ranges::any_of(frame.show.bindings->listed, isOfDesk)) return;
    if (ui::button("Use the standard chart", {-1, 0})) {
        Diagnostics diagnostics;
        const Mapping chart = loadMapping(dataFolder() / "mappings/desk.yaml", nullptr, diagnostics);
        frame.engine.post(request::EditBindings{.added = chart.bindings});
    }
    ui::help(
        "1 level, 2 blackout, 3 act, 4 scene, 5 palette, 6 to 13 macros, 14 to 21 rack, 22 freeze, 23 tap, "
        "24 lights out. Or learn any channel, as with a knob.");
}

}  // namespace

void drawLightRows(const PanelFrame& frame, std::vector<StageLight>& lights, std::size_t index, const LightState* state,
                   std::string& problem) {
    StageLight& light = lights[index];
    ui::heading(light.line() != nullptr ? "This strip" : "This wash");
    rowLabel("name");
    if (const std::optional<std::string> typed = frame.fields.text("light name", light.name, -1)) {
        const std::string name(trim(*typed));
        const std::optional<std::size_t> holder = indexNamedInAnyCase(lights, name);
        problem = holder && holder != index ? "another light has that name" : labelProblem(name);
        if (problem.empty()) light.name = name;
    }
    rowLabel("protocol");
    const std::vector protocols{titleOf(DmxProtocol::ArtNet), titleOf(DmxProtocol::Sacn)};
    if (const std::optional<std::size_t> picked = ui::combo("light protocol", titleOf(light.protocol), protocols))
        light.protocol = static_cast<DmxProtocol>(*picked);
    drawDestination(frame, lights, index, problem);
    drawUniverseAndAddress(frame, "light", light);
    drawChannels(frame, light, problem);
    if (auto* line = std::get_if<LightLine>(&light.place)) {
        drawCount(frame, "light", "pixels", line->pixels, {1, StageLight::kMostPixels});
        ui::help("The first is at the white end. Those that do not fit go on in the next universe.");
    }
    drawKnob("gamma", light.gamma, {0.5, 3});
    ui::help("Raise it to 2.2 for bare LEDs whose colours look pale");
    drawKnob("level", light.level, {0, 1});
    if (state == nullptr) return;
    std::vector<std::string> values;
    for (const std::uint8_t value : state->values) values.push_back(std::to_string(value));
    rowLabel(light.line() != nullptr ? "first pixel" : "values");
    ui::text(join(values, " "), ui::kQuiet);
}

void drawDeskRows(const PanelFrame& frame, Venue& venue) {
    ui::heading("A desk that plays the show");
    rowLabel("protocol");
    const std::vector<std::string> options{titleOf(DmxProtocol::ArtNet), titleOf(DmxProtocol::Sacn), "no desk"};
    const auto picked =
        ui::combo("desk protocol", venue.desk ? titleOf(venue.desk->protocol) : options.back(), options);
    if (picked == options.size() - 1) {
        venue.desk.reset();
    } else if (picked) {
        DeskSettings& desk = venue.desk.emplace(venue.desk.value_or(DeskSettings{}));
        desk.protocol = static_cast<DmxProtocol>(*picked);
        desk.universe = static_cast<int>(universesOf(desk.protocol).clamp(desk.universe));
        while (findLightOnDesk(venue.lights, venue.desk)) ++desk.universe;
    }
    if (!venue.desk) return;
    drawUniverseAndAddress(frame, "desk", *venue.desk);
    bool isLanOn = frame.show.venue.osc.lan;
    if (ImGui::Checkbox("Let other machines in", &isLanOn)) frame.engine.post(request::AllowNetwork{isLanOn});
    ui::name("LAN");
    ui::help("For the desk and for OSC. It ends with this show.");
    const DeskStatus& status = frame.show.devices.desk;
    ui::wrapped(printable(status.words), status.isHeard ? ui::kGood : ui::kLive);
    ui::name("desk " + status.words);
    drawChartButton(frame);
}

}  // namespace pvj

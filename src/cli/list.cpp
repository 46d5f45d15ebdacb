#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "devices/audio/audio_input.hpp"
#include "devices/midi/midi_hub.hpp"
#include "display/desktop.hpp"
#include "formats/loading.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "formats/set/looks.hpp"
#include "isf/shader_catalog.hpp"
#include "media/source_registry.hpp"
#include "show/show.hpp"

namespace pvj {
namespace {

void listMonitors() {
    const Desktop desktop;
    if (desktop.monitors().empty()) throw Failure("the display has no monitor that is switched on");
    int number = 0;
    for (const Monitor& monitor : desktop.monitors()) {
        const ScreenRect& rect = monitor.rect;
        const std::string otherName = monitor.label() != monitor.name ? "  also called " + monitor.label() : "";
        fmt::print("{}  {}  {}x{}+{}+{}  {:.0f} Hz{}{}\n", ++number, printable(monitor.name), rect.size.width,
                   rect.size.height, rect.x, rect.y, monitor.refreshRate, monitor.primary ? "  primary" : "",
                   printable(otherName));
    }
}

void listMidiInputs() {
    const std::vector<MidiListing> listings = listMidi();
    if (listings.empty()) fmt::print("no MIDI system: there is no ALSA sequencer and no JACK server\n");
    for (const MidiListing& listing : listings) {
        if (listing.inputs.empty()) fmt::print("{}  (no inputs)\n", listing.system);
        for (const std::string& input : listing.inputs) fmt::print("{}  {}\n", listing.system, printable(input));
    }
}

void listAudio(Log& log) {
    const AudioListing listing = listAudioInputs();
    if (listing.inputs.empty()) fmt::print("no audio input on JACK, PipeWire, PulseAudio or ALSA\n");
    for (const std::string& input : listing.inputs) fmt::print("{}\n", printable(input));
    for (const std::string& system : listing.stuckSystems) log.warn(system + " does not answer; restart it");
}

void listVideo() {
    const std::vector<LiveSource> sources = SourceRegistry().liveSources();
    if (sources.empty()) fmt::print("PipeWire has no video source\n");
    for (const LiveSource& source : sources)
        fmt::print("{}  {}\n", printable(source.item), printable(source.description));
}

void listShaders() {
    bool hasOwn = false;
    for (const auto& [entry, shader, problem] : readShaderCatalog()) {
        if (!entry.isShipped && !std::exchange(hasOwn, true))
            fmt::print("\nIn {}:\n", printable(userShaderFolder().string()));
        fmt::print("{:<16} {:<11} {}\n", printable(entry.name),
                   shader ? nameOf(shader->kind, kShaderKindNames) : "broken", shader ? shader->description : problem);
    }
    if (!hasOwn) fmt::print("\nYour own go in {}\n", printable(userShaderFolder().string()));
}

void printParameter(const std::string& address, const ParamSpec& spec, const std::string& value, Range knob,
                    const std::vector<std::string>& choices) {
    std::string takes = fmt::format("{} to {}", knob.low, knob.high);
    if (spec.kind == Kind::Switch) takes = "true, false";
    if (spec.kind == Kind::Choice) takes = choices.empty() ? "a name" : join(choices, ", ");
    if (spec.kind == Kind::Color) takes = "a colour";
    if (spec.has(Trait::TakesName)) takes = "number or name";
    if (spec.kind == Kind::Text) takes = "a text";
    if (spec.kind == Kind::Trigger) takes = "a trigger";
    if (spec.readOnly()) takes = "read only";
    const bool hasValue = spec.kind != Kind::Trigger && !spec.readOnly();
    fmt::print("{:<32} {:<9} {:<14} {}\n", address, !hasValue || value.empty() ? "-" : printable(value), takes,
               spec.help);
}

void listParameters(const std::string& set, Log& log) {
    SetWithValues description;
    if (set.empty()) {
        description.own.layers.push_back({.name = "<name>"});
        description.own.modulators.push_back({"<name>", {}});
        description.scenes.emplace_back().name = "<name>";
        description.acts.push_back({.name = "<name>"});
        description.titles.push_back({.name = "<name>"});
        description.rack.push_back({.name = "<name>"});
    } else {
        description = loadSetOrFail(findSet(set), log).show;
    }
    const Show show(description);
    // The addresses are those of all looks. The effect of a look that is not on has no value yet.
    const ParameterStore defaults(schemaOf(description));
    fmt::print("{:<32} {:<9} {:<14} {}\n", "ADDRESS", set.empty() ? "DEFAULT" : "VALUE", "KNOB RANGE", "MEANING");
    for (ParamId id = 0; id < defaults.size(); ++id) {
        const ParamSpec& spec = *defaults[id].spec;
        const std::string address = defaults.address({id});
        const std::optional<Target> target = show.resolve(address);
        const Value value = target ? show.portable(*target) : defaults.portable({id});
        printParameter(address, spec, toText(spec, value), target ? show.knob(*target) : defaults[id].knob,
                       defaults.choices(spec));
    }
}

}  // namespace

int list(const std::string& what, const std::string& set, Log& log) {
    if (!set.empty() && what != "parameters") throw UsageError("only `list parameters` takes a set");
    if (what == "monitors") listMonitors();
    if (what == "midi") listMidiInputs();
    if (what == "audio") listAudio(log);
    if (what == "video") listVideo();
    if (what == "parameters") listParameters(set, log);
    if (what == "mappings") fmt::print("{}\n", join(shippedMappingNames(), "\n"));
    if (what == "shaders") listShaders();
    if (what == "looks") fmt::print("{}\n", join(shippedLookNames(), "\n"));
    if (what == "sets") fmt::print("{}\n", join(shippedSetNames(), "\n"));
    return 0;
}

}  // namespace pvj

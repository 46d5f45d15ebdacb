#include "live/loading.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "params/address.hpp"
#include "params/pattern.hpp"
#include "show/show.hpp"

namespace pvj {

std::vector<std::string> shippedSetNames() {
    return yamlNamesIn(dataFolder() / "sets");
}

Path findSet(const std::string& argument) {
    std::error_code ignored;
    Path shipped = dataFolder() / "sets" / ((argument.empty() ? "demo" : argument) + ".yaml");
    const bool isName = argument.find('/') == std::string::npos && !std::filesystem::exists(argument, ignored);
    if (!isName) return argument;
    if (std::filesystem::exists(shipped, ignored)) return shipped;
    if (const std::string hint = suggestion(argument, shippedSetNames()); !hint.empty())
        throw Failure(fmt::format("there is no file or shipped set '{}'{}", argument, hint));
    return argument;
}

SetFile loadSetOrFail(const Path& path, Log& log) {
    Diagnostics diagnostics;
    SetFile set = loadSet(path, diagnostics);
    log.report(diagnostics);
    if (diagnostics.hasErrors()) throw ReportedFailure(path.string() + " cannot be played as it is");
    return set;
}

VenueFiles loadVenueOrFail(const Path& file, Log& log) {
    Diagnostics diagnostics;
    VenueFiles files = loadVenue(file, diagnostics);
    log.report(diagnostics);
    if (diagnostics.hasErrors()) throw ReportedFailure("the venue cannot be used as it is");
    return files;
}

std::vector<Setting> readOverrides(const std::vector<std::string>& overrides, const ShowDescription& show) {
    std::vector<Setting> settings;
    if (overrides.empty()) return settings;
    const Show probe(show);
    const ParameterStore& store = probe.store();
    for (const std::string& text : overrides) {
        const auto refuse = [&text](const std::string& problem) {
            return UsageError(fmt::format("--set {}: {}", text, problem));
        };
        const std::size_t equals = text.rfind('=');
        if (equals == std::string::npos) throw refuse("write ADDRESS=VALUE, as in /master/level=0.5");
        const std::string address(trim(text.substr(0, equals)));
        const std::vector<Target> targets = store.match(address);
        const AddressMeaning meaning = explainAddress(address);
        if (targets.empty() && meaning.spec == nullptr) throw refuse(meaning.problem);
        if (targets.empty() && meaning.section != "slot")
            throw refuse(fmt::format("the set has no {} '{}'", meaning.section, meaning.owner));
        for (const Target target : targets) {
            const Spec& spec = store.spec(target);
            if (spec.readOnly()) throw refuse("it can only be read");
            const ParsedValue parsed = parseValue(spec, store.choices(spec), text.substr(equals + 1));
            if (!parsed.value) throw refuse(parsed.problem);
            settings.push_back({store.address(target), *parsed.value});
        }
    }
    // Choosing a playlist returns to its start, so `item` has to come after it.
    std::stable_partition(settings.begin(), settings.end(),
                          [](const Setting& setting) { return !setting.address.ends_with("/item"); });
    return settings;
}

OscSettings oscSettings(const OscOptions& options, OscSettings settings) {
    settings.port = static_cast<std::uint16_t>(options.port.value_or(settings.port));
    settings.lan = settings.lan || options.lan;
    if (!options.allowed.empty()) settings.allowed.clear();
    for (const std::string& text : options.allowed) {
        const std::optional<HostRange> range = parseHostRange(text);
        if (!range)
            throw UsageError(fmt::format(
                "--allow {}: write an address such as 192.168.1.20, or a network such as 192.168.1.0/24", text));
        settings.allowed.push_back(*range);
    }
    return settings;
}

Venue withOptions(Venue venue, const PlayOptions& options) {
    if (!options.monitor.empty()) venue.monitor = options.monitor;
    if (options.fixedResolution) venue.adaptiveResolution = false;
    venue.osc = oscSettings(options.osc, venue.osc);
    venue.feedbackPort = static_cast<std::uint16_t>(options.feedbackPort.value_or(venue.feedbackPort));
    venue.audioInput = options.audio.value_or(venue.audioInput);
    AbletonAddress& address = venue.ableton;
    if (!options.abletonHost.empty()) {
        const std::optional<HostRange> host = parseHostRange(options.abletonHost);
        if (!host)
            throw UsageError(
                fmt::format("--ableton-host {}: write an address such as 192.168.1.20", options.abletonHost));
        address.live.host = host->host;
    }
    address.live.port = static_cast<std::uint16_t>(options.abletonPort.value_or(address.live.port));
    address.replyPort = static_cast<std::uint16_t>(options.abletonReplyPort.value_or(address.replyPort));
    return venue;
}

Path learnedMappingFile() {
    return configFolder() / "learned.yaml";
}

std::vector<Mapping> gatherMappings(const SetFile& set, const std::vector<Path>& extra, Diagnostics& diagnostics) {
    std::vector<Mapping> mappings;
    for (const std::string& name : shippedMappingNames()) {
        Mapping mapping = loadMapping(dataFolder() / "mappings" / (name + ".yaml"), nullptr, diagnostics);
        mapping.automatic = !mapping.device.part.empty();
        if (mapping.automatic || name == "keyboard") mappings.push_back(std::move(mapping));
    }
    mappings.insert(mappings.end(), set.mappings.begin(), set.mappings.end());
    for (const Path& file : extra) mappings.push_back(loadMapping(file, &set.show, diagnostics));
    mappings.push_back({"the set", {}, set.bindings, {}});

    // Learned bindings serve every set, so a layer that this one lacks is no reason for a warning.
    std::error_code ignored;
    mappings.push_back(std::filesystem::exists(learnedMappingFile(), ignored)
                           ? loadMapping(learnedMappingFile(), nullptr, diagnostics)
                           : Mapping{});
    mappings.back().name = "learned";
    mappings.back().learned = true;
    return mappings;
}

std::vector<Mapping> gatherMappingsOrFail(const SetFile& set, const std::vector<std::string>& references, Log& log) {
    std::vector<Path> extra;
    extra.reserve(references.size());
    for (const std::string& reference : references) extra.push_back(shippedMapping(reference).value_or(reference));
    Diagnostics diagnostics;
    std::vector<Mapping> mappings = gatherMappings(set, extra, diagnostics);
    log.report(diagnostics);
    if (diagnostics.hasErrors()) throw ReportedFailure("a mapping cannot be used as it is");
    return mappings;
}

}  // namespace pvj

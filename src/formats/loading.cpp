#include "formats/loading.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "params/pattern.hpp"
#include "show/palette/palettes.hpp"

namespace pvj {
namespace {

/// A name may hold '=', and so may a value. The address ends at the first '=' that leaves one that the show has.
std::size_t endOfAddress(std::string_view text, const Show& show) {
    for (std::size_t equals = text.find('='); equals != std::string::npos; equals = text.find('=', equals + 1)) {
        std::string_view address = trim(text.substr(0, equals));
        takeCuePrefix(address);
        if (!show.match(address).empty() || show.resolvePoint(std::string(address))) return equals;
    }
    return text.find('=');
}

}  // namespace

std::vector<std::string> shippedSetNames() {
    return yamlNamesIn(dataFolder() / "sets");
}

Path findSet(const std::string& argument) {
    const bool isName = argument.find('/') == std::string::npos && !isThere(argument);
    if (!isName) return savedSetOrFolder(argument);
    Path shipped = dataFolder() / "sets" / ((argument.empty() ? "demo" : argument) + ".yaml");
    if (isThere(shipped)) return shipped;
    const std::string hint = suggestion(argument, shippedSetNames());
    if (!hint.empty()) throw Failure(fmt::format("there is no file or shipped set '{}'{}", argument, hint));
    return argument;
}

SetFile loadSetOrFail(const Path& path, Log& log) {
    Diagnostics diagnostics;
    SetFile set = loadSet(path, diagnostics);
    log.report(diagnostics);
    if (diagnostics.hasErrors()) throw Failure(path.string() + " cannot be played as it is");
    return set;
}

VenueFiles loadVenueOrFail(const Path& file, Log& log) {
    Diagnostics diagnostics;
    VenueFiles files = loadVenue(file, diagnostics);
    log.report(diagnostics);
    if (diagnostics.hasErrors()) throw Failure("the venue cannot be used as it is");
    return files;
}

std::vector<Setting> readOverrides(const std::vector<std::string>& overrides, const Show& show) {
    const std::shared_ptr<const Schema> schema = schemaOf(*show.set());
    std::vector<Setting> settings;
    for (const std::string& text : overrides) {
        const auto refuse = [&text](const std::string& problem) {
            return UsageError(fmt::format("--set {}: {}", text, problem));
        };
        const std::size_t equals = endOfAddress(text, show);
        if (equals == std::string::npos) throw refuse("write ADDRESS=VALUE, as in /master/level=0.5");
        std::string_view inLook = trim(std::string_view(text).substr(0, equals));
        const std::string written(inLook);
        const Side side = takeCuePrefix(inLook) ? Side::Cue : Side::Live;
        const std::string address(inLook);
        const auto switchesCueOn = [](const std::string& other) { return containsName(other, "/cue/on"); };
        if (side == Side::Cue && std::ranges::none_of(overrides, switchesCueOn))
            throw refuse("the cue is off; add --set /cue/on=true");
        const std::vector<std::string> halves = split(text.substr(equals + 1), ',');
        if (halves.size() == kPointParts.size() && show.resolvePoint(address)) {
            const std::vector<std::string> both{address + kPointParts[0] + "=" + halves[0],
                                                address + kPointParts[1] + "=" + halves[1]};
            for (const Setting& half : readOverrides(both, show))
                settings.push_back({addressOn(side, half.address), half.value});
            continue;
        }
        const std::vector<Target> targets = show.match(address);
        const AddressMeaning meaning = schema->explain(written);
        if (side == Side::Cue && meaning.spec == nullptr && !isPattern(address)) throw refuse(meaning.problem);
        const Section section = meaning.address.section;
        if (targets.empty() && meaning.spec == nullptr) throw refuse(meaning.problem);
        if (targets.empty() && meaning.exists && section == Section::Global)
            throw refuse("that effect belongs to a look that the set does not open with");
        if (targets.empty() && !meaning.lacking.empty())
            throw refuse(fmt::format("the set has no {}{}", meaning.lacking, meaning.hint));
        if (targets.empty() && section == Section::Selected) throw refuse("the selected layer has no such parameter");
        if (targets.empty() && section != Section::Slot)
            throw refuse(fmt::format("the set has no {} '{}'", sectionWord(section), meaning.address.owner));
        for (const Target target : targets) {
            const ParamSpec& spec = show.spec(target);
            if (spec.readOnly()) throw refuse("it can only be read");
            const ParsedValue parsed = parseValue(spec, schema->choices(spec), text.substr(equals + 1));
            if (!parsed.value) throw refuse(parsed.problem);
            const std::string name = toText(spec, *parsed.value);
            if (spec.name == kGlobalTable[kCurrentPalette].name && paletteNamed(*show.set(), name) == nullptr)
                throw refuse(missingPaletteText(*show.set(), name));
            settings.push_back({addressOn(side, show.address(target)), *parsed.value});
        }
    }
    return settings;
}

}  // namespace pvj

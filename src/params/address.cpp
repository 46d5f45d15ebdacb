#include "params/address.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "params/night_tables.hpp"

namespace pvj {
namespace {

/// By Component.
constexpr std::array<std::string_view, 8> kComponentSuffixes{"",   "/r",   "/g",          "/b",
                                                             "/a", "/hue", "/saturation", "/value"};
/// By Section.
constexpr std::array<std::string_view, kSectionCount> kSectionWords{"",    "layer", "slot", "selected",
                                                                    "mod", "scene", "act",  "title"};

/// Takes "/part" off the front and returns the part, provided that another part follows.
std::optional<std::string_view> takePart(std::string_view& rest) {
    const std::size_t end = rest.find('/', 1);
    if (!rest.starts_with('/') || end == std::string_view::npos) return std::nullopt;
    const std::string_view part = rest.substr(1, end - 1);
    rest.remove_prefix(end);
    return part;
}

Section sectionNamed(std::string_view word) {
    const auto* found = std::ranges::find(kSectionWords, foldCase(word));
    return found == kSectionWords.end() ? Section::Global : static_cast<Section>(found - kSectionWords.begin());
}

}  // namespace

std::string_view sectionWord(Section section) {
    return kSectionWords[static_cast<std::size_t>(section)];
}

Address Address::parse(std::string_view text) {
    std::string_view rest = text;
    const Section section = sectionNamed(takePart(rest).value_or(""));
    const std::optional<std::string_view> owner = section == Section::Selected ? "" : takePart(rest);
    if (section == Section::Global || !owner) return {.leaf = std::string(text)};
    return {.section = section, .owner = std::string(*owner), .leaf = std::string(rest.substr(1))};
}

Address Address::ofLayer(std::string layer, LayerKey key) {
    return {.section = Section::Layer, .owner = std::move(layer), .leaf = std::string(key.name())};
}

Address Address::ofModulator(std::string modulator, ModulatorKey key) {
    return {.section = Section::Modulator, .owner = std::move(modulator), .leaf = std::string(key.name())};
}

std::string Address::prefixOf(Section section, std::string owner) {
    return Address{.section = section, .owner = std::move(owner)}.text();
}

std::string Address::text() const {
    if (section == Section::Global) return leaf;
    if (section == Section::Selected) return "/selected/" + leaf;
    return fmt::format("/{}/{}/{}", sectionWord(section), owner, leaf);
}

bool Address::belongsTo(Section otherSection, std::string_view name) const {
    return section == otherSection && sameName(owner, name);
}

std::string Address::shaderPrefix() const {
    const std::vector<std::string> parts = split(leaf, '/');
    const auto has = [&parts](std::size_t index, std::string_view part) {
        return index < parts.size() && sameName(parts[index] + "/", part);
    };
    std::size_t count = 0;  // Of the leaf's parts that the prefix takes. The first part of a global is empty.
    if (section == Section::Layer || section == Section::Slot || section == Section::Selected) {
        if (has(0, kInputPart)) count = 1;
        if (has(0, kEffectPart)) count = 2;
    } else if (section == Section::Global && has(0, "/")) {
        const bool isOfMaster = has(1, kMasterPrefix.substr(1)) && has(2, kEffectPart);
        if (isOfMaster || (has(1, kPlaylistPrefix.substr(1)) && has(3, kTransitionPart))) count = 4;
        if (has(1, kRackPrefix.substr(1))) count = 3;
    }
    if (count == 0 || parts.size() <= count || parts[count].empty()) return "";
    const std::vector<std::string> front(parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(count));
    return Address{.section = section, .owner = owner, .leaf = join(front, "/") + "/"}.text();
}

std::string leafOfEffectInput(const std::string& input) {
    const bool isCalledMix = sameName(input.substr(0, input.find('/')), kMixName);
    return isCalledMix ? std::string(kInputPart) + input : input;
}

std::string leafOfRackInput(const std::string& input) {
    const auto hasItsName = [name = input.substr(0, input.find('/'))](const TableRow& row) {
        return sameName(name, row.name);
    };
    return std::ranges::any_of(kRackTable, hasItsName) ? std::string(kInputPart) + input : input;
}

const ParamSpec& mixSpec() {
    static const ParamSpec kSpec{.name = std::string(kMixName),
                                 .defaultValue = 1.0,
                                 .traits = static_cast<unsigned>(Trait::OfShader),
                                 .help = "How much of the effect is seen; at 0 it does not run"};
    return kSpec;
}

std::string withOwnerRenamed(const std::string& address, Section section, const std::string& from,
                             const std::string& to) {
    Address parsed = Address::parse(address);
    if (!parsed.belongsTo(section, from)) return address;
    parsed.owner = to;
    return parsed.text();
}

bool takeCuePrefix(std::string_view& address) {
    std::string_view rest = address;
    const std::optional<std::string_view> first = takePart(rest);
    // The cue's own switches, such as /cue/on, have no further part.
    const bool hasLeaf = rest.find('/', 1) != std::string_view::npos;
    if (!first || !hasLeaf || !sameName(*first, "cue")) return false;
    address = rest;
    return true;
}

std::string addressOn(Side side, const std::string& address) {
    return side == Side::Cue ? "/cue" + address : address;
}

bool isSceneAddress(std::string_view address) {
    return sectionNamed(takePart(address).value_or("")) == Section::Scene;
}

bool isActAddress(std::string_view address) {
    return sectionNamed(takePart(address).value_or("")) == Section::Act;
}

bool isRackAddress(std::string_view address) {
    return sameName(address.substr(0, kRackPrefix.size()), kRackPrefix);
}

Component takeComponent(std::string_view& address) {
    const std::size_t slash = address.rfind('/');
    if (slash == std::string_view::npos) return Component::Whole;
    const auto* found = std::ranges::find(kComponentSuffixes, foldCase(address.substr(slash)));
    if (found == kComponentSuffixes.end()) return Component::Whole;
    address = address.substr(0, slash);
    return static_cast<Component>(found - kComponentSuffixes.begin());
}

std::string_view componentSuffix(Component component) {
    return kComponentSuffixes[static_cast<std::size_t>(component)];
}

const ParamSpec& componentSpec() {
    static const ParamSpec kSpec{.name = "component", .help = "Part of a colour"};
    return kSpec;
}

std::string nameInAddress(std::string_view name) {
    std::string text = printable(name);
    for (std::size_t at = 0; (at = text.find(kNoBreakSpace, at)) != std::string::npos;)
        text.replace(at, kNoBreakSpace.size(), "_");
    std::ranges::replace_if(
        text, [](char letter) { return kCharactersNotInNames.find(letter) != std::string_view::npos; }, '_');
    return text;
}

std::string nameProblem(std::string_view name) {
    constexpr std::size_t kLongestName = 64;
    if (name.empty()) return "a name cannot be empty";
    if (name.size() > kLongestName) return fmt::format("a name is at most {} bytes long", kLongestName);
    const bool hasForbidden = name.find_first_of(kCharactersNotInNames) != std::string_view::npos ||
                              name.find(kNoBreakSpace) != std::string_view::npos;
    if (hasForbidden || printable(name) != name) {
        return fmt::format("the name '{}' cannot be part of an address: leave out spaces and # * , / ? [ ] {{ }}",
                           name);
    }
    return "";
}

std::string labelProblem(std::string_view typed) {
    if (trim(typed).empty()) return "a name cannot be empty";
    if (printable(typed) != typed) return "a name is one line of plain text";
    return nameProblem(nameInAddress(typed));
}

}  // namespace pvj

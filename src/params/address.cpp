#include "params/address.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "params/global_table.hpp"
#include "params/layer_table.hpp"
#include "params/modulator_table.hpp"

namespace pvj {
namespace {

constexpr std::array<std::string_view, 8> kComponentSuffixes{"",   "/r",   "/g",          "/b",
                                                             "/a", "/hue", "/saturation", "/value"};

std::span<const Spec> tableOf(std::string_view section) {
    if (section == "layer" || section == "slot" || section == "selected") return kLayerTable;
    if (section == "mod") return kModulatorTable;
    if (section == "scene") return kSceneTable;
    return {};
}

AddressMeaning explainWhole(std::string_view address) {
    AddressMeaning meaning;
    meaning.spec = findSpec(kGlobalTable, address);
    if (meaning.spec != nullptr) return meaning;

    const std::vector<std::string> parts = split(address, '/');
    const std::string section = parts.size() > 1 && parts[0].empty() ? foldCase(parts[1]) : "";
    const std::span<const Spec> table = tableOf(section);
    if (table.empty() || parts.size() != (section == "selected" ? 3 : 4)) {
        std::string hint = suggestion(address, namesIn(kGlobalTable));
        if (hint.empty()) hint = "; `portalvj list parameters` shows them all";
        meaning.problem = fmt::format("there is no address '{}'{}", address, hint);
        return meaning;
    }
    meaning.section = section;
    if (section != "selected") meaning.owner = parts[2];
    const double slot = parseNumber(meaning.owner).value_or(0);
    if (section == "slot" && (slot < 1 || slot != std::floor(slot))) {
        meaning.problem = fmt::format("in '{}', the slot must be a number from 1", address);
        return meaning;
    }
    meaning.spec = findSpec(table, parts.back());
    if (meaning.spec == nullptr) {
        meaning.problem = fmt::format("in '{}', there is no parameter '{}'{}", address, parts.back(),
                                      suggestion(parts.back(), namesIn(table)));
    }
    return meaning;
}

}  // namespace

AddressMeaning explainAddress(std::string_view address) {
    AddressMeaning whole = explainWhole(address);
    if (whole.spec != nullptr) return whole;
    const Component component = takeComponent(address);
    AddressMeaning color = explainWhole(address);
    if (color.spec == nullptr || color.spec->kind != Kind::Color) return whole;
    color.spec = &componentSpec();
    color.component = component;
    return color;
}

Component takeComponent(std::string_view& address) {
    for (std::size_t index = 1; index < kComponentSuffixes.size(); ++index) {
        if (address.ends_with(kComponentSuffixes[index])) {
            address.remove_suffix(kComponentSuffixes[index].size());
            return static_cast<Component>(index);
        }
    }
    return Component::Whole;
}

std::string_view componentSuffix(Component component) {
    return kComponentSuffixes[static_cast<std::size_t>(component)];
}

const Spec& componentSpec() {
    static constexpr Spec kSpec = SpecGroup{}.number("component", 0, {0, 1}, {0, 1}, "Part of a colour");
    return kSpec;
}

std::string nameProblem(std::string_view name) {
    constexpr std::size_t kLongestName = 64;
    if (name.empty()) return "a name cannot be empty";
    if (name.size() > kLongestName) return fmt::format("a name is at most {} bytes long", kLongestName);
    if (name.find_first_of(" #*,/?[]{}") != std::string_view::npos || name.find("\u00a0") != std::string_view::npos ||
        printable(name) != name) {
        return fmt::format("the name '{}' cannot be part of an address: leave out spaces and # * , / ? [ ] {{ }}",
                           name);
    }
    return "";
}

const Spec* findSpec(std::span<const Spec> table, std::string_view name) {
    const std::string folded = foldCase(name);
    const auto found = std::ranges::find(table, folded, &Spec::name);
    return found == table.end() ? nullptr : &*found;
}

std::vector<std::string> namesIn(std::span<const Spec> table) {
    std::vector<std::string> names;
    for (const Spec& spec : table) names.emplace_back(spec.name);
    return names;
}

}  // namespace pvj

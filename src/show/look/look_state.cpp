#include "show/look/look_state.hpp"

namespace pvj {
namespace {

template <typename Content>
void takeEntries(std::map<std::string, Content>& into, const std::map<std::string, Content>& from,
                 const auto& isWanted) {
    const auto isWantedEntry = [&isWanted](const auto& entry) { return isWanted(entry.first); };
    std::erase_if(into, isWantedEntry);
    std::ranges::copy_if(from, std::inserter(into, into.end()), isWantedEntry);
}

}  // namespace

void PartsState::take(const PartNames& names, const PartsState& other) {
    if (names == PartNames{}) return;
    const auto isOfPart = [&names](const std::string& text) {
        const Address address = Address::parse(text);
        return (address.section == Section::Layer && names.layers.contains(address.owner)) ||
               (address.section == Section::Modulator && names.modulators.contains(address.owner));
    };
    takeEntries(parameters, other.parameters, isOfPart);
    takeEntries(shaderEvents, other.shaderEvents, isOfPart);
    takeEntries(layers, other.layers, [&names](const std::string& name) { return names.layers.contains(name); });
    takeEntries(modulators, other.modulators,
                [&names](const std::string& name) { return names.modulators.contains(name); });
}

void PartsState::renameLayer(const std::string& from, const std::string& to) {
    ParameterStates renamed;
    for (const auto& [address, state] : parameters)
        renamed[withOwnerRenamed(address, Section::Layer, from, to)] = state;
    parameters = std::move(renamed);
    if (auto entry = layers.extract(from)) layers[to] = std::move(entry.mapped());
}

}  // namespace pvj

#include "formats/set/addresses.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace pvj {
namespace {

template <typename Named>
std::vector<std::string> namesOf(const std::vector<Named>& things) {
    std::vector<std::string> names;
    names.reserve(things.size());
    for (const Named& thing : things) names.push_back(thing.name);
    return names;
}

}  // namespace

std::vector<std::string> playlistNames(const ShowDescription& show) {
    return namesOf(show.playlists);
}

AddressMeaning readAddress(Reader& reader, const yaml::Node& node, const std::string& address,
                           const ShowDescription* show) {
    AddressMeaning meaning = explainAddress(address);
    if (meaning.spec == nullptr) reader.error(node, meaning.problem);
    if (meaning.spec == nullptr || show == nullptr || meaning.owner.empty() || parseNumber(meaning.owner))
        return meaning;

    const std::vector<std::string> names = meaning.section == "layer" ? namesOf(show->layers)
                                           : meaning.section == "mod" ? namesOf(show->modulators)
                                                                      : namesOf(show->scenes);
    const auto isOwner = [&meaning](const std::string& name) { return sameName(name, meaning.owner); };
    if (std::ranges::find(names, meaning.owner) == names.end() && std::ranges::none_of(names, isOwner)) {
        reader.warn(node, fmt::format("the set has no {} '{}', so this does nothing{}", meaning.section, meaning.owner,
                                      suggestion(meaning.owner, names)));
    }
    return meaning;
}

yaml::Node settingsNode(const std::vector<Setting>& settings) {
    yaml::Node node = yaml::Node::map();
    for (const Setting& setting : settings) {
        if (const Spec* spec = explainAddress(setting.address).spec)
            node.add(setting.address, toText(*spec, setting.value));
    }
    return node;
}

std::optional<Value> readValueFor(Reader& reader, const yaml::Node* node, const Spec& spec,
                                  const ShowDescription* show) {
    if (node == nullptr) return std::nullopt;
    if (spec.name == "aspect" && sameName(node->text, "auto")) return "auto";
    if (spec.kind != Kind::Choice || !spec.choices.empty()) return reader.value(node, spec, fixedChoices(spec));
    return reader.value(node, spec, show != nullptr ? playlistNames(*show) : std::vector{node->text});
}

}  // namespace pvj

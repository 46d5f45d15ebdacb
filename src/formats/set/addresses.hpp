#pragma once

#include "formats/yaml/reader.hpp"
#include "params/store.hpp"
#include "show/set/acts.hpp"

namespace pvj {

// Addresses and their values, as bindings, modulators and scenes write them. `schema` is that of the set that they
// will play, or null for a file that serves any set.

/// Checks an address written at `node`. One whose layer the set lacks gets a warning. The spec is null when the
/// address is wrong.
AddressMeaning readAddress(Reader& reader, const yaml::Node& node, const std::string& address, const Schema* schema);

/// Whether it is written as [x, y].
bool isPointNode(const yaml::Node& node);

/// A value for that parameter. Without a schema, any playlist name passes.
std::optional<Value> readValueFor(Reader& reader, const yaml::Node* node, const ParamSpec& spec, const Schema* schema);

/// The node that `readValueFor` reads back as this value, with or without a schema.
yaml::Node valueNode(const std::string& address, const Value& value);

/// Always in quotes, so that any YAML reader takes "no" or "1.0" for the words that they are.
yaml::Node textNode(const std::string& text);

/// For the last of `things`, which `key` names. Names that differ only in letter case have been reported already.
template <typename Named>
void reportSameAddress(Reader& reader, const yaml::Node& key, const std::vector<Named>& things) {
    const Named& same = things[indexNamedInAnyCase(things, things.back().name).value()];
    if (sameName(shownName(same), shownName(things.back()))) return;
    reader.error(key, "this has the same address as '" + shownName(same) + "': " + same.name);
}

/// The name of an act, a title or a palette, which must have another address than those `before` it.
template <typename Named>
std::string readTypedName(Reader& reader, const yaml::Node& key, const std::vector<Named>& before) {
    if (const std::string problem = typedNameProblem(key.text); !problem.empty()) reader.error(key, problem);
    if (const std::optional<std::size_t> same = indexAddressedAs(before, key.text))
        reader.error(key, "this has the same address as '" + before[*same].name + "': " + nameInAddress(key.text));
    return key.text;
}

}  // namespace pvj

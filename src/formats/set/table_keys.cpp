#include "formats/set/table_keys.hpp"

#include "base/text.hpp"

namespace pvj {
namespace {

std::vector<ParameterKey> keysOfOwner(Section section, const std::string& owner, const ParamTable& table) {
    std::vector<ParameterKey> keys;
    for (const ParamSpec& spec : table.specs()) {
        const Address address{.section = section, .owner = owner, .leaf = spec.name};
        if (isWritable(spec)) keys.push_back({.key = spec.name, .address = address.text(), .spec = &spec});
    }
    return keys;
}

}  // namespace

std::vector<std::string> globalSections() {
    return {"master", "camera", "tempo", "audio", "autopilot", "mix", "act", "clip", "title", "logo", "palette"};
}

std::vector<ParameterKey> keysOfSection(const std::string& section) {
    const std::string prefix = "/" + section + "/";
    std::vector<ParameterKey> keys = keysOfOwner(Section::Global, "", ParamTable::globals());
    std::erase_if(keys, [&prefix](const ParameterKey& key) { return !key.address.starts_with(prefix); });
    for (ParameterKey& key : keys) key.key.erase(0, prefix.size());
    return keys;
}

std::vector<ParameterKey> keysOfLayer(const std::string& layer) {
    return keysOfOwner(Section::Layer, layer, ParamTable::layer());
}

std::vector<ParameterKey> keysOfModulator(const std::string& modulator) {
    return keysOfOwner(Section::Modulator, modulator, ParamTable::modulator());
}

bool readSettings(Reader& reader, const yaml::Node* map, std::string_view what, const std::vector<ParameterKey>& keys,
                  std::vector<std::string> others, const Schema& schema, std::vector<Setting>& settings) {
    for (const ParameterKey& key : keys) others.push_back(foldCase(key.key));
    if (!reader.expectMap(map, what, others)) return false;
    for (const ParameterKey& key : keys) {
        if (const std::optional<Value> value = readValueFor(reader, map->find(key.key), *key.spec, &schema))
            settings.push_back({key.address, *value});
    }
    return true;
}

}  // namespace pvj

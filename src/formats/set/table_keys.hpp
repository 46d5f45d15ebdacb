#pragma once

#include "formats/set/addresses.hpp"
#include "params/param_table.hpp"

namespace pvj {

/// One key of a map in a set file that stands for a parameter.
struct ParameterKey {
    std::string key;
    std::string address;
    const ParamSpec* spec = nullptr;
};

/// The sections of a set whose keys are the last parts of global addresses.
std::vector<std::string> globalSections();

// The parameters that a file may give, in table order. The reader, the writer and the JSON Schema all walk these.
std::vector<ParameterKey> keysOfSection(const std::string& section);
std::vector<ParameterKey> keysOfLayer(const std::string& layer);
std::vector<ParameterKey> keysOfModulator(const std::string& modulator);

/// Reads the values of `keys` from a map into `settings`. `others` are the further keys that the map may have. Returns
/// whether it is a map.
bool readSettings(Reader& reader, const yaml::Node* map, std::string_view what, const std::vector<ParameterKey>& keys,
                  std::vector<std::string> others, const Schema& schema, std::vector<Setting>& settings);

}  // namespace pvj

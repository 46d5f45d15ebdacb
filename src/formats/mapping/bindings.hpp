#pragma once

#include "control/binding.hpp"
#include "formats/set/addresses.hpp"

namespace pvj {

/// In one file, with rows and banks spelt out.
inline constexpr std::size_t kMaxBindings = 20'000;

std::vector<std::string> bindingKeys();

/// Reads a `bindings:` list. `schema` is that of the set that they will play, if that is known. `channel` is for the
/// MIDI sources that name none, and 0 is any.
std::vector<Binding> readBindings(Reader& reader, const yaml::Node* list, const Schema* schema, int channel = 0);

}  // namespace pvj

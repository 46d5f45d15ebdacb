#pragma once

#include <span>
#include <string>
#include <vector>

#include "params/command.hpp"

namespace pvj {

/// What an address means, as far as that is known without a set.
struct AddressMeaning {
    const Spec* spec = nullptr;  ///< Null when there is no such address; `problem` then says why.
    Component component = Component::Whole;
    std::string section;  ///< "layer", "slot", "selected" and so on; empty for a global.
    std::string owner;    ///< The name or number after the section.
    std::string problem;
};

AddressMeaning explainAddress(std::string_view address);

/// Takes a colour component ("/hue", "/r") off the end of an address.
Component takeComponent(std::string_view& address);
std::string_view componentSuffix(Component component);
/// Any colour component, as a plain number from 0 to 1.
const Spec& componentSpec();

/// Why a layer, playlist or scene cannot be called this; empty when it can.
std::string nameProblem(std::string_view name);

const Spec* findSpec(std::span<const Spec> table, std::string_view name);
std::vector<std::string> namesIn(std::span<const Spec> table);

}  // namespace pvj

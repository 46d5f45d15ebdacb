#pragma once

#include "params/address.hpp"

namespace pvj::legacy {

/// The range of a binding to that address that gives none. Three menus have gained choices since version 1 of mappings,
/// and a control that was bound without a range must go on moving through the first ones only.
inline std::optional<Range> rangeOfOlderChoices(std::string_view text) {
    takeCuePrefix(text);
    const Address address = Address::parse(text);
    const bool isOfLayer =
        address.section == Section::Layer || address.section == Section::Slot || address.section == Section::Selected;
    if (isOfLayer && sameName(address.leaf, "shape")) return Range{0, 1};
    if (address.section == Section::Modulator && sameName(address.leaf, "shape")) return Range{0, 10};
    if (sameName(address.leaf, "/tempo/source")) return Range{0, 3};
    return std::nullopt;
}

}  // namespace pvj::legacy

#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace pvj {

/// The place of the first thing whose `name` is exactly this one.
template <typename Named>
std::optional<std::size_t> indexNamed(const std::vector<Named>& things, const std::string& name) {
    const auto found = std::ranges::find(things, name, &Named::name);
    if (found == things.end()) return std::nullopt;
    return static_cast<std::size_t>(found - things.begin());
}

/// The place of the first thing that has this name in any letter case.
template <typename Named>
std::optional<std::size_t> indexNamedInAnyCase(const std::vector<Named>& things, std::string_view name) {
    const auto found = std::ranges::find_if(things, [name](const Named& thing) { return sameName(thing.name, name); });
    if (found == things.end()) return std::nullopt;
    return static_cast<std::size_t>(found - things.begin());
}

template <typename Named>
std::vector<std::string> namesOf(const std::vector<Named>& things) {
    std::vector<std::string> names;
    names.reserve(things.size());
    for (const Named& thing : things) names.push_back(thing.name);
    return names;
}

}  // namespace pvj

#pragma once

#include <variant>

namespace pvj {

/// Joins lambdas into one visitor for std::visit.
template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};
template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

template <typename... Kinds>
bool holdsOneOf(const auto& variant) {
    return (std::holds_alternative<Kinds>(variant) || ...);
}

}  // namespace pvj

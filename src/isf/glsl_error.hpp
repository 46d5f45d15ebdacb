#pragma once

#include "base/diagnostics.hpp"

namespace pvj::glsl {

/// How deep blocks, structs, calls and the arguments of macros may lie within each other.
inline constexpr int kMaxNesting = 200;

/// A fault in a performer's code that is found before the driver sees the code.
class Error : public Failure {
public:
    Error(Position place, const std::string& message) : Failure(message), position(place) {}

    static Error nestedTooDeeply(Position place) {
        return {place, "the code is nested deeper than the limit of " + std::to_string(kMaxNesting) + " levels"};
    }

    Position position;
};

}  // namespace pvj::glsl

#pragma once

#include <memory>
#include <string>
#include <vector>

namespace pvj::glsl {

struct StructMember;

/// As much of a variable's type as it takes to set the variable to zero.
struct VariableType {
    std::string name{};
    std::shared_ptr<const std::vector<StructMember>> members{};  ///< Set for a struct.
    int dimensions = 0;                                          ///< Above 0 for an array.
    bool hasLength = true;                                       ///< False for an array with empty brackets.
    int structLevels = 0;                                        ///< 1 for a struct that holds no struct.

    /// One number, switch, vector or matrix.
    bool isPlain() const;
};

struct StructMember {
    std::string name;
    VariableType type;
};

/// Statements on one line that set every part of the variable to zero. Empty for a type that has no zero, such as a
/// sampler. It stops early once the text is longer than `maxBytes`.
std::string statementsToZero(const std::string& variable, const VariableType& type, std::size_t maxBytes);

}  // namespace pvj::glsl

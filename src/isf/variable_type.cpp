#include "isf/variable_type.hpp"

#include <fmt/core.h>

#include "isf/glsl_text.hpp"

namespace pvj::glsl {
namespace {

bool isPlainTypeName(std::string_view name) {
    if (isOneOf(name, {"float", "int", "uint", "bool"})) return true;
    const std::size_t size = name.find_first_of("234");
    if (size == std::string_view::npos) return false;
    const std::string_view stem = name.substr(0, size);
    const std::string_view rest = name.substr(size + 1);
    if (stem == "mat") return isOneOf(rest, {"", "x2", "x3", "x4"});
    return rest.empty() && isOneOf(stem, {"vec", "ivec", "uvec", "bvec"});
}

// An array is filled by a loop up to its length(), since only the driver can work out what stands in its brackets.
void appendZeroing(std::string& text, std::string variable, const VariableType& type, std::size_t maxBytes) {
    const bool hasZero = type.hasLength && (type.members || isPlainTypeName(type.name));
    for (int dimension = 0; dimension < type.dimensions && hasZero && text.size() <= maxBytes; ++dimension) {
        const std::string index = fmt::format("pvj_index{}", text.size());
        text += fmt::format("for (int {0} = 0; {0} < {1}.length(); ++{0}) ", index, variable);
        variable += fmt::format("[{}]", index);
    }
    if (!type.members) {
        if (hasZero) text += fmt::format("{} = {}(0); ", variable, type.name);
        return;
    }
    text += "{ ";
    for (const StructMember& member : *type.members) {
        if (hasZero && text.size() <= maxBytes)
            appendZeroing(text, fmt::format("{}.{}", variable, member.name), member.type, maxBytes);
    }
    text += "} ";
}

}  // namespace

bool VariableType::isPlain() const {
    return dimensions == 0 && !members && isPlainTypeName(name);
}

std::string statementsToZero(const std::string& variable, const VariableType& type, std::size_t maxBytes) {
    std::string text;
    appendZeroing(text, variable, type, maxBytes);
    return text;
}

}  // namespace pvj::glsl

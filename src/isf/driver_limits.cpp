#include "isf/driver_limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/source_text.hpp"
#include "isf/glsl_error.hpp"
#include "isf/glsl_text.hpp"

namespace pvj::glsl {
namespace {

// The operators of each open bracket count, since they all lie on the way down to the current token. A comma or a
// semicolon starts a new expression within its bracket.
void checkExpressions(std::string_view code, const std::vector<Token>& tokens) {
    std::vector<std::size_t> outerCounts{0};
    std::size_t count = 0;
    for (const Token& token : tokens) {
        if (isOneOf(token.text, {"(", "[", "{"})) {
            outerCounts.push_back(++count);
        } else if (isOneOf(token.text, {")", "]", "}"}) && outerCounts.size() > 1) {
            count = outerCounts.back() - 1;
            outerCounts.pop_back();
        } else if (isOneOf(token.text, {",", ";"})) {
            count = outerCounts.back();
        } else if (token.text == "." || token.text.find_first_of("+-*/%<>=!~&|^?") == 0) {
            ++count;
        }
        if (count <= kMaxOperators) continue;
        throw Error(positionIn(code, token.offset),
                    fmt::format("an expression has more than the limit of {} operators", kMaxOperators));
    }
}

/// Counts a function's tokens with those of each function that it calls, once for each call. Only the driver knows
/// which overload a call means, so the smallest counts.
class InlinedSizes {
public:
    InlinedSizes(std::string_view code, const std::vector<Token>& tokens) : code_(code) {
        for (const Function& function : functionsOf(tokens)) overloads_[function.name.text].push_back(function);
    }

    std::size_t of(std::string_view name, int depth) {
        const auto overloads = overloads_.find(name);
        if (overloads == overloads_.end()) return 0;
        // The first 0 stays while the name is being counted, for an overload that calls another.
        const auto [known, isNew] = sizes_.emplace(name, 0);
        if (!isNew) return known->second;
        const std::size_t offset = overloads->second.front().name.offset;
        if (depth > kMaxNesting) throw Error::nestedTooDeeply(positionIn(code_, offset));
        std::size_t smallest = SIZE_MAX;
        for (const Function& function : overloads->second) smallest = std::min(smallest, ofBody(function.body, depth));
        if (smallest <= kMaxInlinedTokens) return known->second = smallest;
        throw Error(positionIn(code_, offset),
                    fmt::format("with each call written out, this function has more than the limit of {} tokens",
                                kMaxInlinedTokens));
    }

private:
    std::size_t ofBody(std::span<const Token> body, int depth) {
        std::size_t size = body.size();
        for (std::size_t at = 0; at + 1 < body.size(); ++at) {
            if (body[at + 1].text == "(") size += of(body[at].text, depth + 1);
        }
        return size;
    }

    std::string_view code_;
    std::map<std::string_view, std::vector<Function>> overloads_;
    std::map<std::string_view, std::size_t> sizes_;
};

}  // namespace

void checkDriverLimits(std::string_view code, std::string_view entry) {
    const std::vector<Token> tokens = tokensOf(code);
    checkExpressions(code, tokens);
    InlinedSizes(code, tokens).of(entry, 0);
}

}  // namespace pvj::glsl

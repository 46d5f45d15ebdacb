#include "params/pattern.hpp"

#include <bitset>

namespace pvj {
namespace {

/// Bit n: the pattern so far can match the first n bytes of the address.
using Reach = std::bitset<kLongestPattern + 1>;

bool inClass(std::string_view members, char letter) {
    const bool negated = members.starts_with('!');
    if (negated) members.remove_prefix(1);
    for (std::size_t at = 0; at < members.size(); ++at) {
        const bool isRange = at + 2 < members.size() && members[at + 1] == '-';
        if (letter >= members[at] && letter <= members[isRange ? at + 2 : at]) return !negated;
        if (isRange) at += 2;
    }
    return negated;
}

void reachAlternatives(std::string_view words, std::string_view address, std::size_t at, Reach& next) {
    for (std::size_t start = 0; start <= words.size();) {
        const std::string_view word = words.substr(start, words.find(',', start) - start);
        if (address.substr(at).starts_with(word) && word.find('/') == std::string_view::npos)
            next.set(at + word.size());
        start += word.size() + 1;
    }
}

Reach step(const Reach& reach, std::string_view token, std::string_view address) {
    const std::string_view inner = token.size() > 1 ? token.substr(1, token.size() - 2) : "";
    Reach next;
    for (std::size_t at = 0; at <= address.size(); ++at) {
        const bool inPart = at < address.size() && address[at] != '/';
        if (token[0] == '*') {
            if (reach[at]) next.set(at);
            if (next[at] && inPart) next.set(at + 1);
        } else if (!reach[at]) {
            continue;
        } else if (token[0] == '{') {
            reachAlternatives(inner, address, at, next);
        } else if (token[0] == '?' || token[0] == '[') {
            if (inPart && (token[0] == '?' || inClass(inner, address[at]))) next.set(at + 1);
        } else if (at < address.size() && address[at] == token[0]) {
            next.set(at + 1);
        }
    }
    return next;
}

}  // namespace

bool isPattern(std::string_view address) {
    return address.find_first_of("?*[{") != std::string_view::npos;
}

bool matchesPattern(std::string_view pattern, std::string_view address) {
    if (pattern.size() > kLongestPattern || address.size() > kLongestPattern) return false;
    Reach reach(1);
    while (!pattern.empty() && reach.any()) {
        std::size_t last = 0;
        if (pattern[0] == '[' || pattern[0] == '{') last = pattern.find(pattern[0] == '[' ? ']' : '}');
        if (last == std::string_view::npos) return false;
        reach = step(reach, pattern.substr(0, last + 1), address);
        pattern.remove_prefix(last + 1);
    }
    return reach[address.size()];
}

}  // namespace pvj

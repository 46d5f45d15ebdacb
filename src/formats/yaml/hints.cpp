#include "formats/yaml/hints.hpp"

#include <fmt/core.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/impl.h>
#include <yaml-cpp/node/parse.h>

#include "base/color.hpp"
#include "base/text.hpp"

namespace pvj::yaml {
namespace {

struct BareColor {
    std::size_t offset = 0;
    std::string word;
};

/// The colour that follows the colon at `colon` and a space, if there is one.
std::optional<BareColor> colorAfter(std::string_view text, std::size_t colon) {
    constexpr std::size_t kLongestColor = 9;
    const std::size_t start = text.find_first_not_of(" \t", colon + 1);
    if (start == std::string_view::npos || start == colon + 1) return std::nullopt;
    const std::string_view rest = text.substr(start, kLongestColor + 1);
    const std::string word(rest.substr(0, rest.find_first_of(" \t\n,}]")));
    if (!parseColor(word)) return std::nullopt;
    return BareColor{.offset = start, .word = word};
}

std::string bareColorMessage(const std::string& word) {
    return fmt::format(R"(without quotes, {0} is a comment; write "{0}")", word);
}

/// The parser itself decides, given this line alone.
bool leavesQuoteOpen(const std::string& line) {
    if (line.find_first_of("\"'") == std::string::npos) return false;
    try {
        YAML::Load(line);
        return false;
    } catch (const YAML::Exception& error) {
        return error.msg == YAML::ErrorMsg::EOF_IN_SCALAR;
    }
}

}  // namespace

std::optional<Hint> bareColorHint(std::string_view rest, Position key) {
    const std::size_t colon = rest.find(':');
    const std::optional<BareColor> color = colon == std::string_view::npos ? std::nullopt : colorAfter(rest, colon);
    if (!color) return std::nullopt;
    return Hint{.position = {key.line, key.column + static_cast<int>(color->offset)},
                .message = bareColorMessage(color->word)};
}

std::vector<Hint> quoteBareColors(std::string& text) {
    std::vector<Hint> hints;
    std::vector<std::string> lines = split(text, '\n');
    int number = 0;
    for (std::string& line : lines) {
        ++number;
        if (trim(line).starts_with('#')) continue;
        int added = 0;
        for (std::size_t colon = line.find(':'); colon != std::string::npos; colon = line.find(':', colon + 1)) {
            const std::optional<BareColor> color = colorAfter(line, colon);
            if (!color || hints.size() == Diagnostics::kMaxKept) continue;
            const std::string_view after = trim(std::string_view(line).substr(color->offset + color->word.size()));
            if (!after.starts_with(',') && !after.starts_with('}')) continue;
            hints.push_back({.position = {number, static_cast<int>(color->offset) + 1 - added},
                             .message = bareColorMessage(color->word)});
            line.replace(color->offset, color->word.size(), '"' + color->word + '"');
            added += 2;
        }
    }
    text = join(lines, "\n");
    return hints;
}

std::vector<Hint> likelyCauses(const std::string& text) {
    constexpr std::size_t kLongestLineTried = 4096;
    std::vector<Hint> hints;
    bool foundQuote = false;
    int number = 0;
    for (const std::string& line : split(text, '\n')) {
        ++number;
        const std::size_t indent = line.find_first_not_of(" \t");
        if (indent == std::string::npos || line[indent] == '#') continue;
        if (line.find('\t') < indent)
            hints.push_back({{number, 1}, "this line is indented with a tab; YAML takes only spaces"});
        if (line.starts_with("```"))
            hints.push_back({{number, 1}, "this is Markdown's code fence, not YAML; delete the line"});
        if (!foundQuote && line.size() < kLongestLineTried && leavesQuoteOpen(line)) {
            foundQuote = true;
            const int column = static_cast<int>(line.find_last_of("\"'")) + 1;
            hints.push_back({{number, column}, "this quote is not closed on its line"});
        }
    }
    return hints;
}

}  // namespace pvj::yaml

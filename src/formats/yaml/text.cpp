#include "formats/yaml/text.hpp"

#include <fmt/core.h>
#include <glib.h>

#include "base/color.hpp"
#include "base/text.hpp"

namespace pvj::yaml {
namespace {

/// Stands for a byte that is to go. UTF-8 never uses it.
constexpr char kGap = '\xff';

void decodeMarkedText(std::string& text) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        gsize length = 0;
        char* converted =
            g_convert(text.data(), static_cast<gssize>(text.size()), "UTF-8", "UTF-16", nullptr, &length, nullptr);
        if (converted != nullptr) text.assign(converted, length);
        g_free(converted);
    }
    while (text.starts_with("\ufeff")) text.erase(0, 3);
}

void unifyLineEnds(std::string& text) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
    text.resize(kept);
}

Position positionAt(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return {static_cast<int>(std::ranges::count(before, '\n')) + 1,
            static_cast<int>(offset - (before.rfind('\n') + 1)) + 1};
}

/// The offset of the quote that closes the one at `open`, if this line has it.
std::size_t closingQuote(std::string_view line, std::size_t open) {
    for (std::size_t at = open + 1; at < line.size(); ++at) {
        const bool escapes = line[open] == '"' ? line[at] == '\\' : line.substr(at).starts_with("''");
        if (escapes) {
            ++at;
        } else if (line[at] == line[open]) {
            return at;
        }
    }
    return std::string_view::npos;
}

/// Returns false for an unclosed quote. Puts quotes round a bare colour, so that the rest can still be checked.
bool checkLine(std::string& line, int number, const std::string& file, Diagnostics& diagnostics) {
    char before = '-';  // The last character that was not a space; a line starts where a value may.
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line.compare(at, kNoBreakSpace.size(), kNoBreakSpace) == 0) {
            line[at] = kGap;
            line[++at] = ' ';
        }
        const Position position{number, static_cast<int>(at) + 1};
        const bool afterSpace = at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t';
        const bool startsValue =
            before == '[' || before == '{' || before == ',' || (afterSpace && (before == ':' || before == '-'));
        if (line[at] == '#' && afterSpace) {
            const std::size_t end = std::min(line.find_first_of(" \t,}]", at), line.size());
            const std::string word = line.substr(at, end - at);
            if (before != ':' || !parseColor(word) || diagnostics.full()) return true;
            diagnostics.add(
                {true, file, position, fmt::format(R"(without quotes, {0} is a comment; write "{0}")", word)});
            line.replace(at, word.size(), '"' + word + '"');
            at += word.size() + 1;
        } else if ((line[at] == '"' || line[at] == '\'') && startsValue) {
            at = closingQuote(line, at);
            if (at == std::string::npos) {
                diagnostics.add({true, file, position, "this quote is not closed on its line"});
                return false;
            }
        }
        if (line[at] != ' ' && line[at] != '\t') before = line[at];
    }
    return true;
}

}  // namespace

bool prepareText(std::string& text, const std::string& file, Diagnostics& diagnostics) {
    decodeMarkedText(text);
    unifyLineEnds(text);
    if (const std::optional<std::size_t> offset = firstInvalidByte(text)) {
        diagnostics.add({true, file, positionAt(text, *offset), "this is not UTF-8 text; save the file as UTF-8"});
        return false;
    }
    std::vector<std::string> lines = split(text, '\n');
    bool parsable = true;
    int number = 0;
    for (std::string& line : lines) {
        ++number;
        const std::size_t indent = line.find_first_not_of(" \t");
        if (indent != std::string::npos && line[indent] != '#' && line.find('\t') < indent) {
            diagnostics.add({true, file, {number, 1}, "this line is indented with a tab; YAML takes only spaces"});
            parsable = false;
        }
        if (line.starts_with("```")) {
            diagnostics.add({true, file, {number, 1}, "this is Markdown's code fence, not YAML; delete the line"});
            parsable = false;
        }
        parsable = checkLine(line, number, file, diagnostics) && parsable;
        std::erase(line, kGap);
    }
    text = join(lines, "\n");
    return parsable;
}

}  // namespace pvj::yaml

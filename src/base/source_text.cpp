#include "base/source_text.hpp"

#include <glib.h>

#include "base/text.hpp"

namespace pvj {
namespace {

std::string asUtf8(std::string bytes) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        gsize length = 0;
        char* converted =
            g_convert(bytes.data(), static_cast<gssize>(bytes.size()), "UTF-8", "UTF-16", nullptr, &length, nullptr);
        if (converted != nullptr) bytes.assign(converted, length);
        g_free(converted);
    }
    return bytes;
}

}  // namespace

Position positionIn(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t lineStart = before.rfind('\n') + 1;
    return {.line = static_cast<int>(std::ranges::count(before, '\n')) + 1,
            .column = static_cast<int>(offset - lineStart) + 1};
}

SourceText::SourceText(std::string bytes) {
    constexpr std::string_view kByteOrderMark = "\ufeff";
    const std::string whole = asUtf8(std::move(bytes));
    std::string_view rest = whole;
    while (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
    text_.reserve(rest.size());
    while (!rest.empty()) {
        if (rest.starts_with(kNoBreakSpace)) {
            noBreakOffsets_.push_back(text_.size());
            text_ += ' ';
            rest.remove_prefix(kNoBreakSpace.size());
        } else {
            text_ += rest[0] == '\r' ? '\n' : rest[0];
            rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
        }
    }
}

Position SourceText::positionAt(std::size_t offset) const {
    return positionIn(text_, offset);
}

std::string_view SourceText::restOfLine(std::size_t offset) const {
    const std::string_view rest = std::string_view(text_).substr(std::min(offset, text_.size()));
    return rest.substr(0, rest.find('\n'));
}

// Within quotes on one line every space is kept, so the n-th space of the value is the n-th after the opening quote.
std::string SourceText::withNoBreakSpaces(const std::string& value, std::size_t offset) const {
    if (noBreakOffsets_.empty()) return value;
    std::string restored;
    for (const char letter : value) {
        if (letter == ' ' && offset != std::string::npos) offset = text_.find(' ', offset + 1);
        const bool wasNoBreak = letter == ' ' && std::ranges::binary_search(noBreakOffsets_, offset);
        restored += wasNoBreak ? kNoBreakSpace : std::string_view(&letter, 1);
    }
    return restored;
}

}  // namespace pvj

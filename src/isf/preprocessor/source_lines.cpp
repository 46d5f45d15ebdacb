#include "isf/preprocessor/source_lines.hpp"

#include <algorithm>

#include "isf/glsl_text.hpp"

namespace pvj::glsl {

SourceLines::SourceLines(std::string text, bool continuesLineComments) {
    for (const Comment& comment : commentsOf(text)) {
        if (!comment.isBlock && !continuesLineComments) blank(text, comment.offset, comment.end);
    }
    for (const char letter : text) {
        const bool isEscapedEnd = letter == '\n' && joined_.size() > lineStarts_.back() && joined_.back() == '\\';
        if (isEscapedEnd) {
            joined_.pop_back();
        } else {
            joined_ += letter;
        }
        if (letter == '\n') lineStarts_.push_back(joined_.size());
    }
    for (const Comment& comment : commentsOf(joined_))
        std::fill_n(&joined_[comment.offset], comment.end - comment.offset, ' ');

    std::size_t lineEnd = 0;
    for (const Token& token : tokensOf(joined_)) {
        if (token.offset >= lineEnd) {
            lines_.emplace_back();
            lineEnd = joined_.find('\n', token.offset);
        }
        lines_.back().push_back({.text = token.text, .position = positionAt(token.offset)});
    }
}

Position SourceLines::positionAt(std::size_t offset) const {
    const auto nextLine = std::ranges::upper_bound(lineStarts_, offset);
    return {.line = static_cast<int>(nextLine - lineStarts_.begin()),
            .column = static_cast<int>(offset - *std::prev(nextLine)) + 1};
}

}  // namespace pvj::glsl

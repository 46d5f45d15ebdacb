#pragma once

#include "base/diagnostics.hpp"

namespace pvj::glsl {

/// A token on its way through the preprocessor.
struct Word {
    std::string_view text;
    Position position;  ///< In the file. What a macro gave has the position of the macro's use.
    bool isFromMacro = false;
    bool isFinal = false;  ///< It is not expanded, even if a macro has its name.
};
using Words = std::vector<Word>;

/// A file's words, in the lines that the preprocessor sees. A backslash at the end of a line joins the next line to
/// it, and so does a block comment that holds the line's end.
class SourceLines {
public:
    /// `continuesLineComments`: a backslash at the end of a // comment makes the next line a part of the comment.
    SourceLines(std::string text, bool continuesLineComments);
    SourceLines(const SourceLines&) = delete;
    SourceLines& operator=(const SourceLines&) = delete;

    /// None is empty. The words point into this object.
    const std::vector<Words>& lines() const { return lines_; }

private:
    Position positionAt(std::size_t offset) const;

    std::string joined_;
    std::vector<std::size_t> lineStarts_{0};  ///< Where each line of the file starts in `joined_`.
    std::vector<Words> lines_;
};

}  // namespace pvj::glsl

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"

namespace pvj {

/// The line and column of the byte at `offset`, both counted from 1.
Position positionIn(std::string_view text, std::size_t offset);

/// A file's text as a parser gets it: yaml-cpp, or the driver's GLSL compiler.
///
/// They take neither a lone carriage return as a line end nor a no-break space as a space, and files from old
/// editors and web pages have them. They are replaced here, whatever they stand in, so nothing of YAML's syntax is read
/// twice. That, and the hints after parsing, need characters and not bytes, so UTF-16 is converted first.
class SourceText {
public:
    explicit SourceText(std::string bytes);

    const std::string& text() const { return text_; }
    Position positionAt(std::size_t offset) const;
    /// From the offset to the end of its line.
    std::string_view restOfLine(std::size_t offset) const;
    /// Quotes keep a no-break space. This gives them back to the value of the quoted text that starts at `offset`.
    std::string withNoBreakSpaces(const std::string& value, std::size_t offset) const;

private:
    std::string text_;
    std::vector<std::size_t> noBreakOffsets_;  ///< Into `text_`, in order.
};

}  // namespace pvj

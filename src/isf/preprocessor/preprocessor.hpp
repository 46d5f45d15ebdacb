#pragma once

#include "isf/preprocessor/macros.hpp"

namespace pvj::glsl {

/// GLSL's preprocessor. The host runs it ahead of the driver's, since a macro can hide any declaration from the
/// rewriting, and since no driver limits what macros expand to.
class Preprocessor {
public:
    /// `continuesLineComments` is as for SourceLines.
    explicit Preprocessor(bool continuesLineComments) : continuesLineComments_(continuesLineComments) {}

    /// The code with no comment, directive or macro left in it. Each word stays on its line, and in its column unless
    /// a macro before it needs the room. The macros of one call hold for the next. Throws Error.
    std::string run(std::string text);
    bool hasMacro(std::string_view name) const { return macros_.has(name); }

private:
    /// An #if that has not ended yet.
    struct Branch {
        Position position;
        bool isOn = false;
        bool isSettled = false;  ///< No later #elif or #else can be on.
    };

    bool isOn() const { return branches_.empty() || branches_.back().isOn; }
    /// Each returns false for a directive of another kind.
    bool followBranch(const Word& directive, std::span<const Word> rest);
    bool followDefinition(const Word& directive, std::span<const Word> rest);
    void follow(std::span<const Word> line);
    void expandWaiting();

    bool continuesLineComments_;
    std::deque<SourceLines> sources_;  ///< The macros point into these.
    Macros macros_;
    std::vector<Branch> branches_;
    Words waiting_;  ///< Code that is not expanded yet, since the call of a macro may go on in the next line.
    Words finished_;
};

}  // namespace pvj::glsl

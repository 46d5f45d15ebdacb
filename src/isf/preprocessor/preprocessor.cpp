#include "isf/preprocessor/preprocessor.hpp"

#include <fmt/core.h>

#include <utility>

#include "isf/glsl_error.hpp"
#include "isf/glsl_text.hpp"
#include "isf/preprocessor/condition.hpp"

namespace pvj::glsl {
namespace {

std::string_view nameAfter(const Word& directive, std::span<const Word> rest) {
    if (!rest.empty() && isName(rest.front().text)) return rest.front().text;
    throw Error(directive.position, fmt::format("#{} needs a name", directive.text));
}

std::string laidOut(const Words& words) {
    std::string text;
    Position next;
    bool wasInPlace = true;  // Only two words that both stand as they were written may touch.
    for (const Word& word : words) {
        for (; next.line < word.position.line; next = {.line = next.line + 1, .column = 1}) text += '\n';
        const bool mayTouch = next.column == 1 || (wasInPlace && !word.isFromMacro);
        const int spaces = std::max(word.position.column - next.column, mayTouch ? 0 : 1);
        wasInPlace = !word.isFromMacro && next.column + spaces == word.position.column;
        text.append(static_cast<std::size_t>(spaces), ' ').append(word.text);
        next.column += spaces + static_cast<int>(word.text.size());
    }
    return text + "\n";
}

}  // namespace

void Preprocessor::expandWaiting() {
    const Words expanded = macros_.expand(std::exchange(waiting_, {}));
    finished_.insert(finished_.end(), expanded.begin(), expanded.end());
}

bool Preprocessor::followBranch(const Word& directive, std::span<const Word> rest) {
    const std::string_view name = directive.text;
    if (name == "if" || name == "ifdef" || name == "ifndef") {
        branches_.push_back({.position = directive.position, .isSettled = !isOn()});
    } else if (name != "elif" && name != "else" && name != "endif") {
        return false;
    } else if (branches_.empty()) {
        throw Error(directive.position, fmt::format("#{} has no #if before it", name));
    }
    Branch& branch = branches_.back();
    if (name == "endif") {
        branches_.pop_back();
        return true;
    }
    if (branch.isSettled || name == "else") {
        branch.isOn = !branch.isSettled;
    } else if (name == "if" || name == "elif") {
        branch.isOn = isConditionTrue(rest, directive.position, macros_);
    } else {
        branch.isOn = macros_.has(nameAfter(directive, rest)) == (name == "ifdef");
    }
    branch.isSettled = branch.isSettled || branch.isOn;
    return true;
}

bool Preprocessor::followDefinition(const Word& directive, std::span<const Word> rest) {
    if (directive.text != "define" && directive.text != "undef") return false;
    expandWaiting();
    macros_.undefine(nameAfter(directive, rest));
    if (directive.text == "define") macros_.define(rest);
    return true;
}

void Preprocessor::follow(std::span<const Word> line) {
    if (line.size() < 2) return;
    const Word& directive = line[1];
    const std::span<const Word> rest = line.subspan(2);
    if (followBranch(directive, rest) || !isOn() || followDefinition(directive, rest)) return;
    // The host states the version and the extensions itself, and its messages name the true lines of the file.
    if (isOneOf(directive.text, {"version", "extension", "pragma", "line"})) return;
    if (directive.text != "error") throw Error(directive.position, fmt::format("#{} is not supported", directive.text));
    std::string message = "#error";
    for (const Word& word : rest) message.append(" ").append(word.text);
    throw Error(directive.position, message);
}

std::string Preprocessor::run(std::string text) {
    for (const Words& line : sources_.emplace_back(std::move(text), continuesLineComments_).lines()) {
        if (line.front().text == "#") {
            follow(line);
        } else if (isOn()) {
            waiting_.insert(waiting_.end(), line.begin(), line.end());
        }
    }
    if (!branches_.empty()) throw Error(branches_.back().position, "this #if has no #endif");
    expandWaiting();
    return laidOut(std::exchange(finished_, {}));
}

}  // namespace pvj::glsl

#include "isf/token_editor.hpp"

namespace pvj::glsl {
namespace {

/// 1 for an opening bracket, -1 for a closing one.
int bracketStep(std::string_view text) {
    if (isOneOf(text, {"(", "[", "{"})) return 1;
    return isOneOf(text, {")", "]", "}"}) ? -1 : 0;
}

}  // namespace

bool TokenEditor::takeIf(std::string_view text) {
    if (peek() != text) return false;
    take();
    return true;
}

void TokenEditor::skipBrackets() {
    for (int open = bracketStep(take()); open > 0 && !isAtEnd();) open += bracketStep(take());
}

void TokenEditor::skipTo(std::initializer_list<std::string_view> stops) {
    while (!isAtEnd() && !isOneOf(peek(), stops) && bracketStep(peek()) >= 0) skipBrackets();
}

std::string TokenEditor::textFrom(std::size_t first) const {
    std::string text;
    for (std::size_t at = first; at < index_; ++at) text.append(tokens_[at].text).append(" ");
    return text;
}

std::string& TokenEditor::edit(std::size_t index) {
    return edits_.try_emplace(index, tokens_.at(index).text).first->second;
}

std::string TokenEditor::result() const {
    std::string text;
    std::size_t copied = 0;
    for (const auto& [index, replacement] : edits_) {
        text.append(code_.substr(copied, tokens_[index].offset - copied)).append(replacement);
        copied = tokens_[index].end();
    }
    return text.append(code_.substr(copied));
}

}  // namespace pvj::glsl

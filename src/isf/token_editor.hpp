#pragma once

#include <map>

#include "base/source_text.hpp"
#include "isf/glsl_text.hpp"

namespace pvj::glsl {

/// Steps through the tokens of preprocessed code, and collects changes to them. The code must outlive it.
class TokenEditor {
public:
    explicit TokenEditor(std::string_view code) : code_(code), tokens_(tokensOf(code)) {}

    /// The number of the next token.
    std::size_t index() const { return index_; }
    bool isAtEnd() const { return index_ == tokens_.size(); }
    Position position() const { return positionIn(code_, isAtEnd() ? code_.size() : tokens_[index_].offset); }
    /// Empty at the end.
    std::string_view peek() const { return isAtEnd() ? "" : tokens_[index_].text; }
    std::string_view take() { return isAtEnd() ? "" : tokens_[index_++].text; }
    bool takeIf(std::string_view text);
    /// From an opening bracket of any kind to just after its closing one. At any other token it takes that token.
    void skipBrackets();
    /// Up to the next of those tokens that lies in no further bracket, or to the end of the current bracket.
    void skipTo(std::initializer_list<std::string_view> stops);
    /// The tokens from that one up to the next, as they were written, on one line.
    std::string textFrom(std::size_t first) const;

    /// What the result has in that token's place. It starts as the token itself.
    std::string& edit(std::size_t index);
    std::string result() const;

private:
    std::string_view code_;
    std::vector<Token> tokens_;
    std::size_t index_ = 0;
    std::map<std::size_t, std::string> edits_;
};

}  // namespace pvj::glsl

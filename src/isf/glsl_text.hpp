#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"

/// As much of GLSL's spelling as it takes to find names and declarations. The driver does the parsing.
namespace pvj::glsl {

struct Comment {
    std::size_t offset = 0;  ///< Of its first slash.
    std::size_t end = 0;
    std::string_view text;  ///< Without its marks.
    bool isBlock = false;

    std::size_t textOffset() const { return offset + 2; }
};

/// A name, a number, an operator, or one other character.
struct Token {
    std::string_view text;
    std::size_t offset = 0;
    bool isGlobal = false;  ///< Outside all braces and round brackets.

    std::size_t end() const { return offset + text.size(); }
};

/// One that has a body.
struct Function {
    Token name;
    std::span<const Token> body;  ///< Without its braces.
};

std::vector<Comment> commentsOf(std::string_view code);
/// With spaces in their place, so that lines and columns stay.
std::string withoutComments(std::string_view code);
/// Puts spaces from `first` up to `end`, and keeps the line ends.
void blank(std::string& code, std::size_t first, std::size_t end);

/// For code without comments.
std::vector<Token> tokensOf(std::string_view code);
/// For the tokens of preprocessed code.
std::vector<Function> functionsOf(const std::vector<Token>& tokens);
bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words);
bool isName(std::string_view text);
bool mentions(const std::vector<Token>& tokens, std::string_view name);

}  // namespace pvj::glsl

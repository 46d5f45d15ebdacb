#include "isf/glsl_text.hpp"

#include <glib.h>

#include <algorithm>

namespace pvj::glsl {
namespace {

bool isPartOfName(char letter) {
    return g_ascii_isalnum(letter) || letter == '_';
}

/// A number takes its point, its exponent and its suffix with it, so that the f of 1.f is no name.
std::size_t endOfNumber(std::string_view code, std::size_t at) {
    const bool isHex = isOneOf(code.substr(at, 2), {"0x", "0X"});
    const auto isSignOfExponent = [code, isHex](std::size_t place) {
        return !isHex && (code[place] == '-' || code[place] == '+') && g_ascii_tolower(code[place - 1]) == 'e';
    };
    ++at;
    while (at < code.size() && (isPartOfName(code[at]) || code[at] == '.' || isSignOfExponent(at))) ++at;
    return at;
}

std::size_t endOfOperator(std::string_view code, std::size_t at) {
    if (isOneOf(code.substr(at, 3), {"<<=", ">>="})) return at + 3;
    const bool hasTwoLetters =
        isOneOf(code.substr(at, 2), {"++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
                                     "^^", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"});
    return at + (hasTwoLetters ? 2 : 1);
}

std::size_t endOfToken(std::string_view code, std::size_t at) {
    const bool startsWithPoint = code[at] == '.' && at + 1 < code.size() && g_ascii_isdigit(code[at + 1]);
    if (g_ascii_isdigit(code[at]) || startsWithPoint) return endOfNumber(code, at);
    if (!isPartOfName(code[at])) return endOfOperator(code, at);
    while (at < code.size() && isPartOfName(code[at])) ++at;
    return at;
}

}  // namespace

std::vector<Comment> commentsOf(std::string_view code) {
    std::vector<Comment> comments;
    for (std::size_t at = 0; (at = code.find('/', at)) != std::string_view::npos;) {
        const bool isBlock = code.substr(at, 2) == "/*";
        if (!isBlock && code.substr(at, 2) != "//") {
            ++at;
            continue;
        }
        const std::size_t textEnd = std::min(code.find(isBlock ? "*/" : "\n", at + 2), code.size());
        const std::size_t end = std::min(isBlock ? textEnd + 2 : textEnd, code.size());
        comments.push_back(
            {.offset = at, .end = end, .text = code.substr(at + 2, textEnd - at - 2), .isBlock = isBlock});
        at = end;
    }
    return comments;
}

void blank(std::string& code, std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end; ++at) {
        if (code[at] != '\n') code[at] = ' ';
    }
}

std::string withoutComments(std::string_view code) {
    std::string result(code);
    for (const Comment& comment : commentsOf(code)) blank(result, comment.offset, comment.end);
    return result;
}

std::vector<Token> tokensOf(std::string_view code) {
    std::vector<Token> tokens;
    int depth = 0;
    for (std::size_t at = 0; at < code.size();) {
        if (g_ascii_isspace(code[at])) {
            ++at;
            continue;
        }
        if (code[at] == '}' || code[at] == ')') depth = std::max(depth - 1, 0);
        const std::size_t end = endOfToken(code, at);
        tokens.push_back({.text = code.substr(at, end - at), .offset = at, .isGlobal = depth == 0});
        if (code[at] == '{' || code[at] == '(') ++depth;
        at = end;
    }
    return tokens;
}

// Outside all brackets, a function is the five tokens NAME ( ) { }.
std::vector<Function> functionsOf(const std::vector<Token>& tokens) {
    std::vector<const Token*> globals;
    for (const Token& token : tokens) {
        if (token.isGlobal) globals.push_back(&token);
    }
    std::vector<Function> functions;
    for (std::size_t at = 0; at + 4 < globals.size(); ++at) {
        if (globals[at + 1]->text == "(" && globals[at + 3]->text == "{")
            functions.push_back({.name = *globals[at], .body = {globals[at + 3] + 1, globals[at + 4]}});
    }
    return functions;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool isName(std::string_view text) {
    return !text.empty() && !g_ascii_isdigit(text[0]) && std::ranges::all_of(text, isPartOfName);
}

bool mentions(const std::vector<Token>& tokens, std::string_view name) {
    return std::ranges::find(tokens, name, &Token::text) != tokens.end();
}

}  // namespace pvj::glsl

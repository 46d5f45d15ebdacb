#include "isf/preprocessor/condition.hpp"

#include <cstdint>
#include <cstdlib>

#include "isf/glsl_error.hpp"
#include "isf/glsl_text.hpp"

namespace pvj::glsl {
namespace {

/// Higher binds tighter. 0 for what is no operator between two numbers.
int precedenceOf(std::string_view text) {
    static const std::map<std::string_view, int> kPrecedences{
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
        {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    const auto found = kPrecedences.find(text);
    return found == kPrecedences.end() ? 0 : found->second;
}

/// The operands have 32 bits, as in GLSL, so nothing overflows here. A division by 0 gives 0, since it may stand on
/// the unused side of && or ||.
std::int64_t applyOperator(std::string_view name, std::int64_t left, std::int64_t right) {
    constexpr std::int64_t kShiftBits = 31;
    if (name == "||") return left != 0 || right != 0;
    if (name == "&&") return left != 0 && right != 0;
    if (name == "|") return left | right;
    if (name == "^") return left ^ right;
    if (name == "&") return left & right;
    if (name == "==") return left == right;
    if (name == "!=") return left != right;
    if (name == "<") return left < right;
    if (name == ">") return left > right;
    if (name == "<=") return left <= right;
    if (name == ">=") return left >= right;
    if (name == "<<") return left << (right & kShiftBits);
    if (name == ">>") return left >> (right & kShiftBits);
    if (name == "+") return left + right;
    if (name == "-") return left - right;
    if (name == "*") return left * right;
    if (right == 0) return 0;
    return name == "/" ? left / right : left % right;
}

/// Works a condition out by precedence climbing.
class ConditionReader {
public:
    ConditionReader(Words words, Position position, const Macros& macros)
        : words_(std::move(words)), position_(position), macros_(macros) {}

    bool isTrue() {
        const std::int32_t value = readOperation(1, 0);
        if (at_ < words_.size()) refuse();
        return value != 0;
    }

private:
    [[noreturn]] void refuse() const {
        throw Error(position_, "the condition must be made of whole numbers, macros, defined() and operators");
    }
    std::string_view peek() const { return at_ < words_.size() ? words_[at_].text : ""; }
    std::string_view take() {
        if (at_ == words_.size()) refuse();
        return words_[at_++].text;
    }

    std::int32_t readOperation(int leastPrecedence, int depth) {
        std::int32_t value = readOperand(depth);
        while (precedenceOf(peek()) >= leastPrecedence) {
            const std::string_view name = take();
            const std::int32_t right = readOperation(precedenceOf(name) + 1, depth + 1);
            value = static_cast<std::int32_t>(applyOperator(name, value, right));
        }
        return value;
    }

    std::int32_t readOperand(int depth) {
        if (depth > kMaxNesting) throw Error::nestedTooDeeply(position_);
        const std::string_view text = take();
        if (text == "+" || text == "-")
            return static_cast<std::int32_t>(applyOperator(text, 0, readOperand(depth + 1)));
        if (text == "!") return readOperand(depth + 1) == 0;
        if (text == "~") return ~readOperand(depth + 1);
        if (text == "defined") return readDefined();
        if (text != "(") return isName(text) ? 0 : numberIn(std::string(text));
        const std::int32_t value = readOperation(1, depth + 1);
        if (take() != ")") refuse();
        return value;
    }

    bool readDefined() {
        const bool hasBrackets = peek() == "(";
        if (hasBrackets) take();
        const std::string_view name = take();
        if (!isName(name) || (hasBrackets && take() != ")")) refuse();
        return macros_.has(name);
    }

    std::int32_t numberIn(const std::string& text) const {
        char* end = nullptr;
        const std::uint64_t number = std::strtoull(text.c_str(), &end, 0);
        const std::string_view suffix = end;
        if (!suffix.empty() && suffix != "u" && suffix != "U") refuse();
        return static_cast<std::int32_t>(number);
    }

    Words words_;
    Position position_;
    const Macros& macros_;
    std::size_t at_ = 0;
};

}  // namespace

bool isConditionTrue(std::span<const Word> words, Position position, Macros& macros) {
    return ConditionReader(macros.expandCondition(words), position, macros).isTrue();
}

}  // namespace pvj::glsl

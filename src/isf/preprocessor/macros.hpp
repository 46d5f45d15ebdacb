#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>

#include "isf/preprocessor/source_lines.hpp"

namespace pvj::glsl {

/// All the text that the macros of one file may give, with the spaces between its words. Text that is expanded further
/// counts too.
inline constexpr std::size_t kMaxMacroBytes = std::size_t{4} << 20U;

/// The macros of one file, and their expansion by the rules of C. The words that it is given must outlive it, and it
/// must outlive the words that it returns. Each call may throw Error.
class Macros {
public:
    /// `words` are those after #define, and there is at least one. A later definition replaces an earlier one.
    void define(std::span<const Word> words);
    void undefine(std::string_view name) { macros_.erase(name); }
    bool has(std::string_view name) const { return macros_.contains(name); }

    Words expand(std::span<const Word> words) { return expand(words, Use::Code, 0); }
    /// The same, but the name after `defined` stays.
    Words expandCondition(std::span<const Word> words) { return expand(words, Use::Condition, 0); }

private:
    enum class Use { Code, Condition };
    struct Macro {
        std::optional<std::map<std::string_view, std::size_t>> parameters{};  ///< With their places in a call.
        Words body{};
        bool isExpanding = false;
    };
    class Input;

    Words expand(std::span<const Word> words, Use use, int depth);
    std::vector<Words> takeArguments(Input& input, const Word& name, std::size_t wanted);
    Words substitute(const Macro& macro, const Word& name, const std::vector<Words>& arguments, Use use, int depth);
    void count(std::size_t bytes, Position position);

    std::map<std::string_view, Macro> macros_;
    std::deque<std::string> madeWords_;  ///< By ## and __LINE__.
    std::size_t bytes_ = 0;
};

}  // namespace pvj::glsl

#include "isf/preprocessor/macros.hpp"

#include <fmt/core.h>

#include "isf/glsl_error.hpp"
#include "isf/glsl_text.hpp"

namespace pvj::glsl {
namespace {

bool endsInDefined(const Words& words) {
    const std::size_t last = words.size() - (!words.empty() && words.back().text == "(" ? 1 : 0);
    return last > 0 && words[last - 1].text == "defined";
}

}  // namespace

/// The words that are still to be read. What a macro gives is put in front of them, and the macro is not expanded
/// again until all of that has been read.
class Macros::Input {
public:
    Input(std::span<const Word> words, const std::map<std::string_view, Macro>& macros)
        : reversed_(words.rbegin(), words.rend()), macros_(macros) {}

    bool startsWith(std::string_view text) const { return !reversed_.empty() && reversed_.back().text == text; }

    std::optional<Word> take() {
        for (; !open_.empty() && open_.back().wordsAfter >= reversed_.size(); open_.pop_back())
            open_.back().macro->isExpanding = false;
        if (reversed_.empty()) return std::nullopt;
        Word word = reversed_.back();
        reversed_.pop_back();
        const auto found = macros_.find(word.text);
        if (found != macros_.end() && found->second.isExpanding) word.isFinal = true;
        return word;
    }

    void putInFront(Macro& macro, const Words& words) {
        macro.isExpanding = true;
        open_.push_back({.macro = &macro, .wordsAfter = reversed_.size()});
        reversed_.insert(reversed_.end(), words.rbegin(), words.rend());
    }

private:
    struct Expansion {
        Macro* macro;
        std::size_t wordsAfter;
    };

    Words reversed_;
    std::vector<Expansion> open_;
    const std::map<std::string_view, Macro>& macros_;
};

void Macros::define(std::span<const Word> words) {
    const Word& name = words.front();
    Macro macro;
    std::size_t at = 1;
    // Only a bracket that touches the name starts a list of parameters.
    if (at < words.size() && words[at].text == "(" && words[at].text.data() == name.text.data() + name.text.size()) {
        auto& parameters = macro.parameters.emplace();
        for (++at; at < words.size() && words[at].text != ")"; ++at) {
            if (words[at].text == ",") continue;
            if (!isName(words[at].text) || !parameters.emplace(words[at].text, parameters.size()).second)
                throw Error(words[at].position, "each parameter of a macro needs a name of its own");
        }
        if (at++ == words.size()) throw Error(name.position, "the macro's parameters have no closing bracket");
    }
    macro.body.assign(words.begin() + static_cast<std::ptrdiff_t>(at), words.end());
    macros_.insert_or_assign(name.text, std::move(macro));
}

void Macros::count(std::size_t bytes, Position position) {
    bytes_ += bytes + 1;
    if (bytes_ <= kMaxMacroBytes) return;
    throw Error(position, fmt::format("its macros expand to more than the limit of {} MiB", kMaxMacroBytes >> 20U));
}

std::vector<Words> Macros::takeArguments(Input& input, const Word& name, std::size_t wanted) {
    input.take();
    std::vector<Words> arguments(1);
    for (int brackets = 0;;) {
        const std::optional<Word> word = input.take();
        if (!word) throw Error(name.position, fmt::format("the call of the macro {} has no end", name.text));
        count(word->text.size(), name.position);
        if (word->text == "(") ++brackets;
        if (word->text == ")" && brackets-- == 0) break;
        if (word->text == "," && brackets == 0) {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(*word);
        }
    }
    if (wanted == 0 && arguments.size() == 1 && arguments.front().empty()) arguments.clear();
    if (arguments.size() == wanted) return arguments;
    throw Error(name.position,
                fmt::format("the macro {} takes {} arguments, and has {}", name.text, wanted, arguments.size()));
}

// An argument is expanded before it takes its parameter's place, unless ## stands beside the parameter. Then the
// argument's nearest word is joined to the word on the other side.
Words Macros::substitute(const Macro& macro, const Word& name, const std::vector<Words>& arguments, Use use,
                         int depth) {
    std::map<std::size_t, Words> expanded;
    Words result;
    std::size_t operandStart = 0;  // In `result`, of what a ## would join to.
    for (std::size_t at = 0; at < macro.body.size(); ++at) {
        count(0, name.position);
        const Word& word = macro.body[at];
        if (word.text == "##") continue;
        const bool joinsLeft = at > 0 && macro.body[at - 1].text == "##";
        const bool joinsRight = at + 1 < macro.body.size() && macro.body[at + 1].text == "##";
        std::span<const Word> part(&word, 1);
        if (macro.parameters && macro.parameters->contains(word.text)) {
            const std::size_t index = macro.parameters->at(word.text);
            const bool isRaw = joinsLeft || joinsRight;
            if (!isRaw && !expanded.contains(index)) expanded[index] = expand(arguments[index], use, depth + 1);
            part = isRaw ? arguments[index] : expanded[index];
        }
        if (!joinsLeft) operandStart = result.size();
        if (joinsLeft && result.size() > operandStart && !part.empty()) {
            count(result.back().text.size() + part.front().text.size(), name.position);
            result.back().text = madeWords_.emplace_back(std::string(result.back().text).append(part.front().text));
            result.back().isFinal = false;
            part = part.subspan(1);
        }
        for (const Word& one : part) {
            count(one.text.size(), name.position);
            result.push_back(
                {.text = one.text, .position = name.position, .isFromMacro = true, .isFinal = one.isFinal});
        }
    }
    return result;
}

Words Macros::expand(std::span<const Word> words, Use use, int depth) {
    if (depth > kMaxNesting && !words.empty()) throw Error::nestedTooDeeply(words.front().position);
    Input input(words, macros_);
    Words result;
    while (true) {
        const std::optional<Word> next = input.take();
        if (!next) return result;
        Word word = *next;
        if (word.text == "__LINE__") {
            word.text = madeWords_.emplace_back(std::to_string(word.position.line));
            word.isFromMacro = true;
        }
        if (use == Use::Condition && endsInDefined(result)) word.isFinal = true;
        const auto found = word.isFinal ? macros_.end() : macros_.find(word.text);
        if (found == macros_.end() || (found->second.parameters && !input.startsWith("("))) {
            result.push_back(word);
            continue;
        }
        Macro& macro = found->second;
        std::vector<Words> arguments;
        if (macro.parameters) arguments = takeArguments(input, word, macro.parameters->size());
        input.putInFront(macro, substitute(macro, word, arguments, use, depth));
    }
}

}  // namespace pvj::glsl

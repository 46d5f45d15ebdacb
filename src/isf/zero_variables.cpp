#include "isf/zero_variables.hpp"

#include <fmt/core.h>

#include <optional>
#include <set>

#include "isf/glsl_error.hpp"
#include "isf/token_editor.hpp"
#include "isf/variable_type.hpp"

namespace pvj::glsl {
namespace {

/// All the statements that are added to one file. Structs within structs can double them with each line.
constexpr std::size_t kMaxZeroingBytes = std::size_t{1} << 20U;

// It follows statements and declarations, and skips expressions. What it does not understand it leaves as it is, so
// the driver names the fault.
//
// - A plain variable gets an initialiser.
// - A local array or struct is set by statements. Its declaration ends after its name, and starts again for the next
//   name, whose initialiser may read it.
// - A global array or struct, and a stage's output, are set in pvj_zeroGlobals.
// - An `out` parameter is set at the start of its function.
// - A function that can reach its end without a `return` gives zero there.
class VariableZeroer {
public:
    explicit VariableZeroer(std::string_view code) : code_(code) {}

    std::string run() {
        while (!code_.isAtEnd()) {
            const std::size_t first = code_.index();
            readDeclaration(0);
            if (code_.index() == first) code_.take();
        }
        return code_.result() + "void pvj_zeroGlobals() { " + globalStatements_ + "}\n";
    }

private:
    struct Qualifiers {
        bool isSetElsewhere = false;  ///< A constant, a uniform or an input.
        bool isOut = false;
    };
    struct Declared {
        VariableType type;
        std::string spelling;  ///< It declares another variable of the same type.
    };
    struct HiddenStruct {
        std::string name;
        std::optional<VariableType> type;  ///< What the name meant before.
    };

    void checkDepth(int depth) const {
        if (depth > kMaxNesting) throw Error::nestedTooDeeply(code_.position());
    }

    /// The token that was taken last.
    std::string& editLast() { return code_.edit(code_.index() - 1); }

    std::string zeroing(const std::string& variable, const VariableType& type) {
        std::string statements = statementsToZero(variable, type, kMaxZeroingBytes);
        countAdded(statements);
        return statements;
    }

    void countAdded(const std::string& text) {
        addedBytes_ += text.size();
        if (addedBytes_ <= kMaxZeroingBytes) return;
        throw Error(code_.position(), fmt::format("setting its variables to zero takes more than the limit of {} MiB",
                                                  kMaxZeroingBytes >> 20U));
    }

    Qualifiers readQualifiers() {
        Qualifiers qualifiers;
        for (;; code_.skipBrackets()) {
            const std::string_view word = code_.peek();
            if (word == "layout") {
                code_.take();
            } else if (word == "out") {
                qualifiers.isOut = true;
            } else if (isOneOf(word, {"const", "uniform", "in", "inout"})) {
                qualifiers.isSetElsewhere = true;
            } else if (!isOneOf(word, {"lowp", "mediump", "highp", "flat", "smooth", "noperspective", "centroid",
                                       "invariant", "precision"})) {
                return qualifiers;
            }
        }
    }

    VariableType withDimensions(VariableType type) {
        while (code_.peek() == "[") {
            const std::size_t first = code_.index();
            code_.skipBrackets();
            ++type.dimensions;
            if (code_.index() - first <= 2) type.hasLength = false;
        }
        return type;
    }

    /// After the word `struct`.
    VariableType readStruct(int depth) {
        checkDepth(depth);
        VariableType type{.name = fmt::format("pvj_struct{}", code_.index()), .structLevels = 1};
        if (isName(code_.peek())) {
            type.name = code_.take();
        } else {
            editLast() += " " + type.name;
        }
        if (!code_.takeIf("{")) return type;
        std::vector<StructMember> members;
        do {
            readQualifiers();
            const VariableType shared = readType(depth + 1).type;
            type.structLevels = std::max(type.structLevels, shared.structLevels + 1);
            while (isName(code_.peek())) {
                const std::string name(code_.take());
                members.push_back({.name = name, .type = withDimensions(shared)});
                code_.takeIf(",");
            }
            code_.skipTo({";"});
        } while (code_.takeIf(";"));
        code_.takeIf("}");
        checkDepth(type.structLevels);
        type.members = std::make_shared<const std::vector<StructMember>>(std::move(members));
        const auto earlier = structs_.find(type.name);
        hidden_.push_back({type.name, earlier != structs_.end() ? std::optional(earlier->second) : std::nullopt});
        return structs_[type.name] = type;
    }

    /// Any name counts as a type here. It is one only if another name follows.
    Declared readType(int depth) {
        VariableType type;
        if (code_.takeIf("struct")) {
            type = readStruct(depth);
        } else if (isName(code_.peek())) {
            const std::string name(code_.take());
            type = structs_.contains(name) ? structs_.at(name) : VariableType{.name = name};
        }
        const std::size_t brackets = code_.index();
        type = withDimensions(type);
        return {.type = type, .spelling = type.name + " " + code_.textFrom(brackets)};
    }

    /// Up to and with the semicolon. It also takes a function, or an expression. `depth` is 0 outside all functions.
    /// Returns whether it has made several statements of the one.
    bool readDeclaration(int depth) {
        const Qualifiers qualifiers = readQualifiers();
        const Declared declared = readType(depth);
        bool isSplit = false;
        for (bool hasMore = true; hasMore && isName(code_.peek());) {
            const std::string name(code_.take());
            if (code_.peek() == "(") {
                readFunction(declared, depth);
                return isSplit;
            }
            variableNames_.insert(name);
            const VariableType type = withDimensions(declared.type);
            const bool isUnset = !qualifiers.isSetElsewhere && isOneOf(code_.peek(), {",", ";"});
            if (isUnset && type.isPlain() && !qualifiers.isOut) {
                editLast() += fmt::format(" = {}(0)", type.name);
            } else if (isUnset && depth == 0) {
                globalStatements_ += zeroing(name, type);
            } else if (isUnset) {
                const std::string restart = code_.peek() == "," ? declared.spelling : "";
                countAdded(restart);
                code_.edit(code_.index()) = "; " + zeroing(name, type) + restart;
                isSplit = true;
            }
            code_.skipTo({",", ";"});
            hasMore = code_.takeIf(",");
        }
        code_.skipTo({";"});
        code_.takeIf(";");
        return isSplit;
    }

    /// From the bracket after its name.
    void readFunction(const Declared& result, int depth) {
        std::string atStart;
        code_.take();
        do {
            const bool isOut = readQualifiers().isOut;
            const VariableType type = readType(depth + 1).type;
            if (isName(code_.peek())) {
                const std::string name(code_.take());
                variableNames_.insert(name);
                if (isOut) atStart += zeroing(name, withDimensions(type));
            }
            code_.skipTo({","});
        } while (code_.takeIf(","));
        code_.takeIf(")");
        if (!code_.takeIf("{")) return;
        if (!atStart.empty()) editLast() += " " + atStart;

        hasReturn_ = false;
        const bool endsInReturn = readBlock(depth + 1);
        // A function with no `return` at all is a mistake, which the driver reports. A variable may hide a struct.
        const bool needsReturn = hasReturn_ && !endsInReturn && result.type.name != "void";
        if (!needsReturn || variableNames_.contains(result.type.name)) return;
        editLast().insert(0, fmt::format(" {}pvj_result; {}return pvj_result; ", result.spelling,
                                         zeroing("pvj_result", result.type)));
    }

    /// After the opening brace. Returns whether the last statement is a `return`.
    bool readBlock(int depth) {
        const std::size_t outerStructs = hidden_.size();
        bool endsInReturn = false;
        while (!code_.isAtEnd() && !code_.takeIf("}")) {
            const std::size_t first = code_.index();
            endsInReturn = code_.peek() == "return";
            readStatement(depth);
            if (code_.index() == first) code_.take();
        }
        for (; hidden_.size() > outerStructs; hidden_.pop_back()) {
            const HiddenStruct& hidden = hidden_.back();
            structs_.erase(hidden.name);
            if (hidden.type) structs_.emplace(hidden.name, *hidden.type);
        }
        return endsInReturn;
    }

    /// The one statement of a branch or a loop.
    void readBody(int depth) {
        const std::size_t first = code_.index();
        if (!readStatement(depth + 1)) return;
        code_.edit(first).insert(0, "{ ");
        editLast() += " }";
    }

    /// After the first `if`. A chain of `else if` is not nesting.
    void readBranches(int depth) {
        do {
            code_.skipBrackets();
            readBody(depth);
            if (!code_.takeIf("else")) return;
        } while (code_.takeIf("if"));
        readBody(depth);
    }

    /// After `for`. A declaration that has become several statements moves in front of the loop, in a block with it.
    void readLoop(int depth) {
        const std::size_t keyword = code_.index() - 1;
        if (!code_.takeIf("(")) return;
        const bool isSplit = readDeclaration(depth + 1);
        if (isSplit) {
            code_.edit(keyword) = "{";
            code_.edit(keyword + 1).clear();
            editLast() += " for (;";
        }
        code_.skipTo({});
        code_.takeIf(")");
        readBody(depth);
        if (isSplit) editLast() += " }";
    }

    /// Returns whether it has made several statements of the one.
    bool readStatement(int depth) {
        checkDepth(depth);
        if (code_.takeIf("{")) {
            readBlock(depth + 1);
        } else if (code_.takeIf("if")) {
            readBranches(depth);
        } else if (code_.takeIf("for")) {
            readLoop(depth);
        } else if (code_.takeIf("while") || code_.takeIf("switch")) {
            code_.skipBrackets();
            readBody(depth);
        } else if (code_.takeIf("do")) {
            readBody(depth);
            skipPast(";");
        } else if (code_.takeIf("case") || code_.takeIf("default")) {
            skipPast(":");
        } else if (code_.takeIf("return")) {
            hasReturn_ = true;
            skipPast(";");
        } else {
            return readDeclaration(depth);
        }
        return false;
    }

    void skipPast(std::string_view stop) {
        code_.skipTo({stop});
        code_.takeIf(stop);
    }

    TokenEditor code_;
    std::map<std::string, VariableType> structs_;  ///< Those in scope.
    std::vector<HiddenStruct> hidden_;             ///< One for each struct in scope, to undo at the end of its block.
    std::set<std::string> variableNames_;          ///< Of the whole file so far.
    std::string globalStatements_;
    std::size_t addedBytes_ = 0;
    bool hasReturn_ = false;  ///< In the function that is being read.
};

}  // namespace

std::string withVariablesAtZero(std::string_view code) {
    return VariableZeroer(code).run();
}

}  // namespace pvj::glsl

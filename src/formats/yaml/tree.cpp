#include "formats/yaml/tree.hpp"

#include <fmt/core.h>
#include <yaml-cpp/binary.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>

#include "base/source_text.hpp"
#include "base/text.hpp"
#include "formats/yaml/hints.hpp"
#include "params/address.hpp"

namespace pvj::yaml {
namespace {

constexpr std::size_t kBytesPerNode = 64;

Position positionOf(const YAML::Mark& mark) {
    return {std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1};
}

/// Long texts count for more, or one aliased many times could fill the memory.
std::size_t weightOf(const Node& node) {
    std::size_t weight = 1 + node.text.size() / kBytesPerNode;
    for (const Node& key : node.keys) weight += weightOf(key);
    for (const Node& item : node.items) weight += weightOf(item);
    return weight;
}

std::size_t depthOf(const Node& node) {
    std::size_t deepest = 0;
    for (const Node& item : node.items) deepest = std::max(deepest, 1 + depthOf(item));
    return deepest;
}

/// Builds from the parser's events, since yaml-cpp's own tree hides duplicate keys and has no limits.
class TreeBuilder : public YAML::EventHandler {
public:
    TreeBuilder(const SourceText& source, const Limits& limits) : source_(source), limits_(limits) {}

    std::optional<Node> root;
    std::vector<Hint> problems;  ///< Those that leave the tree usable.

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        finish({.position = positionOf(mark)}, anchor, mark);
    }
    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        Node node{.type = Node::Type::Scalar, .text = value, .quoted = tag == "!", .position = positionOf(mark)};
        if (node.quoted) node.text = source_.withNoBreakSpaces(value, static_cast<std::size_t>(mark.pos));
        if (tag == "tag:yaml.org,2002:binary") {
            const std::vector<unsigned char> bytes = YAML::DecodeBase64(value);
            node.text.assign(bytes.begin(), bytes.end());
        }
        finish(std::move(node), anchor, mark);
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) throw YAML::ParserException(mark, "this alias stands inside what it names");
        // The program writes no aliases, so they get no more room in its own files than in a person's.
        aliasedNodes_ += weightOf(found->second);
        if (aliasedNodes_ > Limits{}.maxNodes) limits_.maxNodes = Limits{}.maxNodes;
        count(weightOf(found->second), mark);
        checkDepth(depthOf(found->second), mark);
        finish(found->second, 0, mark);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(Node::list(style == YAML::EmitterStyle::Flow), anchor, mark);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(Node::map(style == YAML::EmitterStyle::Flow), anchor, mark);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override {
        tidyMap(open_.back().node);
        close();
    }

private:
    struct Open {
        Node node;
        YAML::anchor_t anchor;
        YAML::Mark mark;
        std::size_t lastKeyOffset = 0;
    };

    void count(std::size_t nodes, const YAML::Mark& mark) {
        nodes_ += nodes;
        if (nodes_ <= limits_.maxNodes) return;
        throw YAML::ParserException(
            mark,
            fmt::format("the file holds more than the limit of {} values, with aliases spelt out", limits_.maxNodes));
    }

    void checkDepth(std::size_t more, const YAML::Mark& mark) const {
        if (open_.size() + more > kMaxDepth)
            throw YAML::ParserException(mark, fmt::format("this is nested deeper than the limit of {}", kMaxDepth));
    }

    void open(Node node, YAML::anchor_t anchor, const YAML::Mark& mark) {
        checkDepth(1, mark);
        node.position = positionOf(mark);
        open_.push_back({std::move(node), anchor, mark});
    }

    void close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        finish(std::move(done.node), done.anchor, done.mark);
    }

    void finish(Node node, YAML::anchor_t anchor, const YAML::Mark& mark) {
        count(anchor != 0 ? weightOf(node) : 1, mark);
        if (anchor != 0) anchors_[anchor] = node;
        if (open_.empty()) {
            if (node.type == Node::Type::Null) return;
            if (root) throw YAML::ParserException(mark, "a second document starts here; a file holds one");
            root = std::move(node);
            return;
        }
        Node& parent = open_.back().node;
        const bool isKey = parent.type == Node::Type::Map && parent.keys.size() == parent.items.size();
        if (isKey) open_.back().lastKeyOffset = static_cast<std::size_t>(mark.pos);
        if (!isKey && parent.type == Node::Type::Map && node.type == Node::Type::Null) explainMissingValue(node);
        (isKey ? parent.keys : parent.items).push_back(std::move(node));
    }

    void explainMissingValue(Node& value) const {
        // The parser marks an empty value at the next token, which may be lines later.
        value.position = open_.back().node.keys.back().position;
        if (const auto hint = bareColorHint(source_.restOfLine(open_.back().lastKeyOffset), value.position)) {
            value.position = hint->position;
            value.missingBecause = hint->message;
        }
    }

    /// In {a: 0,5} the comma ends the value and 5 becomes a key. Putting the two together lets the reader name the
    /// slip.
    static bool rejoinDecimalComma(Node& tidy, const Node& key, const Node& value) {
        const auto isDigits = [](const std::string& text) {
            return !text.empty() && text.find_first_not_of("-0123456789") == std::string::npos;
        };
        const bool startsWithDigit = !key.text.empty() && isDigits(key.text.substr(0, 1));
        if (!tidy.oneLine || tidy.items.empty() || value.type != Node::Type::Null || !startsWithDigit ||
            !isDigits(tidy.items.back().text))
            return false;
        tidy.items.back().text += "," + key.text;
        return true;
    }

    /// How a key is told from the others of the map that is open. Only a shader's inputs may differ in letter case
    /// alone.
    std::string spellingOf(const Node& key) const {
        const std::vector<Node>* outerKeys = open_.size() > 1 ? &open_[open_.size() - 2].node.keys : nullptr;
        if (outerKeys != nullptr && !outerKeys->empty() && sameName(outerKeys->back().text, "inputs")) return key.text;
        const std::string prefix = key.text.starts_with('/') ? Address::parse(key.text).shaderPrefix() : "";
        return prefix.empty() ? foldCase(key.text) : foldCase(prefix) + key.text.substr(prefix.size());
    }

    /// Takes out duplicate keys, and spells out a merge key. A key of the map itself wins over a merged one.
    void tidyMap(Node& map) {
        Node tidy{.type = map.type, .position = map.position, .oneLine = map.oneLine};
        std::map<std::string, int> lines;
        std::vector<Node> merged;
        for (std::size_t index = 0; index < map.items.size(); ++index) {
            Node& key = map.keys[index];
            Node& value = map.items[index];
            if (rejoinDecimalComma(tidy, key, value)) continue;
            if (key.text == "<<" && !key.quoted) {
                merged = value.type == Node::Type::List ? std::move(value.items) : std::vector{std::move(value)};
            } else if (const auto [first, isNew] = lines.try_emplace(spellingOf(key), key.position.line); !isNew) {
                problems.push_back({key.position, fmt::format("duplicate key '{}': it is also on line {}; keep one",
                                                              key.text, first->second)});
            } else {
                tidy.keys.push_back(std::move(key));
                tidy.items.push_back(std::move(value));
            }
        }
        for (Node& base : merged) {
            if (base.type != Node::Type::Map) problems.push_back({base.position, "<< takes the alias of a map"});
            for (std::size_t index = 0; index < base.keys.size(); ++index) {
                if (!lines.try_emplace(spellingOf(base.keys[index]), 0).second) continue;
                tidy.keys.push_back(std::move(base.keys[index]));
                tidy.items.push_back(std::move(base.items[index]));
            }
        }
        map = std::move(tidy);
    }

    const SourceText& source_;
    Limits limits_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Node> anchors_;
    std::size_t nodes_ = 0, aliasedNodes_ = 0;
};

/// What came of one run of the parser.
struct Attempt {
    std::optional<Node> root;
    std::vector<Hint> problems;
    std::optional<Hint> failure{};
};

Attempt runParser(const SourceText& source, const Limits& limits) {
    // yaml-cpp lets an unclosed quote run to the end of the file in silence if a line end comes last. A comment there
    // makes it complain.
    std::istringstream stream(source.text() + "\n#");
    TreeBuilder builder(source, limits);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        const bool isBareGlob = error.msg == YAML::ErrorMsg::UNKNOWN_ANCHOR;
        const std::string advice = isBareGlob ? R"(; a glob that starts with * needs quotes: "*.jpg")" : "";
        const auto offset = std::min(static_cast<std::size_t>(std::max(error.mark.pos, 0)), source.text().size());
        return {.root = std::nullopt,
                .problems = std::move(builder.problems),
                .failure = Hint{source.positionAt(offset), error.msg + advice}};
    }
    return {.root = std::move(builder.root), .problems = std::move(builder.problems)};
}

/// After a failure: names what is likely to have caused it, and if that is only bare colours, reads on past them.
Attempt explainFailure(const SourceText& source, const Limits& limits, Attempt failed) {
    std::string mended = source.text();
    std::vector<Hint> hints = quoteBareColors(mended);
    Attempt attempt = hints.empty() ? std::move(failed) : runParser(SourceText(mended), limits);
    if (attempt.failure) {
        const std::vector<Hint> causes = likelyCauses(mended);
        hints.insert(hints.end(), causes.begin(), causes.end());
        hints.push_back(*attempt.failure);
    }
    attempt.problems.insert(attempt.problems.end(), hints.begin(), hints.end());
    return attempt;
}

void emitScalar(YAML::Emitter& out, const Node& node) {
    if (firstInvalidByte(node.text)) {
        out << YAML::Binary(reinterpret_cast<const unsigned char*>(node.text.data()), node.text.size());
        return;
    }
    // The emitter leaves some of these bare where a parser would not take them back. YAML 1.1 gives << and = meanings.
    const bool hasSyntax = node.text.find_first_of("?'\"#:") != std::string::npos ||
                           node.text.find(kNoBreakSpace) != std::string::npos || node.text == "<<" || node.text == "=";
    if (node.quoted || hasSyntax) out << YAML::DoubleQuoted;
    out << node.text;
}

void emit(YAML::Emitter& out, const Node& node) {
    if (node.type == Node::Type::Null || node.type == Node::Type::Scalar) return emitScalar(out, node);
    const bool isMap = node.type == Node::Type::Map;
    out << (node.oneLine || node.items.empty() ? YAML::Flow : YAML::Block) << (isMap ? YAML::BeginMap : YAML::BeginSeq);
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        if (isMap) emit(out, node.keys[index]);
        emit(out, node.items[index]);
    }
    out << (isMap ? YAML::EndMap : YAML::EndSeq);
}

}  // namespace

void Node::add(std::string key, Node value) {
    keys.push_back(plain(std::move(key)));
    items.push_back(std::move(value));
}

const Node* Node::find(std::string_view key) const {
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (keys[index].text.size() == key.size() && sameName(keys[index].text, key)) return &items[index];
    }
    return nullptr;
}

std::optional<Node> parse(std::string text, const std::string& file, Diagnostics& diagnostics, const Limits& limits) {
    const auto report = [&](const Hint& problem) {
        diagnostics.add({.file = file, .position = problem.position, .message = problem.message});
    };
    const SourceText source(std::move(text));
    const std::optional<std::size_t> invalid = firstInvalidByte(source.text());
    if (invalid && limits.needsUtf8) {
        report({source.positionAt(*invalid), "this is not UTF-8 text; save the file as UTF-8"});
        return std::nullopt;
    }
    Attempt attempt = runParser(source, limits);
    if (attempt.failure) attempt = explainFailure(source, limits, std::move(attempt));
    std::ranges::for_each(attempt.problems, report);
    if (!attempt.root && !attempt.failure) report({{}, "the file is empty"});
    return std::move(attempt.root);
}

std::string write(const Node& root) {
    YAML::Emitter out;
    emit(out, root);
    return out.c_str();
}

}  // namespace pvj::yaml

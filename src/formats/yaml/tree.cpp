#include "formats/yaml/tree.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>

#include "base/text.hpp"
#include "formats/yaml/text.hpp"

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
    TreeBuilder(const std::string& file, Diagnostics& diagnostics) : file_(file), diagnostics_(diagnostics) {}

    std::optional<Node> root;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        finish({.position = positionOf(mark)}, anchor, mark);
    }
    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        finish({Node::Type::Scalar, value, tag == "!", positionOf(mark)}, anchor, mark);
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) throw YAML::ParserException(mark, "this alias stands inside what it names");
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
    };

    void count(std::size_t nodes, const YAML::Mark& mark) {
        nodes_ += nodes;
        if (nodes_ > kMaxNodes)
            throw YAML::ParserException(
                mark,
                fmt::format("the file holds more than the limit of {} values, with aliases spelt out", kMaxNodes));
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
        // The parser marks an empty value at the next token, which may be lines later.
        if (!isKey && parent.type == Node::Type::Map && node.type == Node::Type::Null)
            node.position = parent.keys.back().position;
        (isKey ? parent.keys : parent.items).push_back(std::move(node));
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
            } else if (const auto [first, isNew] = lines.try_emplace(foldCase(key.text), key.position.line); !isNew) {
                diagnostics_.add(
                    {true, file_, key.position,
                     fmt::format("duplicate key '{}': it is also on line {}; keep one", key.text, first->second)});
            } else {
                tidy.keys.push_back(std::move(key));
                tidy.items.push_back(std::move(value));
            }
        }
        for (Node& base : merged) {
            if (base.type != Node::Type::Map)
                diagnostics_.add({true, file_, base.position, "<< takes the alias of a map"});
            for (std::size_t index = 0; index < base.keys.size(); ++index) {
                if (!lines.try_emplace(foldCase(base.keys[index].text), 0).second) continue;
                tidy.keys.push_back(std::move(base.keys[index]));
                tidy.items.push_back(std::move(base.items[index]));
            }
        }
        map = std::move(tidy);
    }

    const std::string& file_;
    Diagnostics& diagnostics_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Node> anchors_;
    std::size_t nodes_ = 0;
};

void emit(YAML::Emitter& out, const Node& node) {
    if (node.type == Node::Type::Null || node.type == Node::Type::Scalar) {
        // The emitter leaves some of these bare where the parser would not take them back.
        if (node.quoted || node.text.find_first_of("?'\"#:") != std::string::npos ||
            node.text.find(kNoBreakSpace) != std::string::npos)
            out << YAML::DoubleQuoted;
        out << node.text;
        return;
    }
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

std::optional<Node> parse(std::string text, const std::string& file, Diagnostics& diagnostics) {
    if (!prepareText(text, file, diagnostics)) return std::nullopt;
    std::istringstream stream(text);
    TreeBuilder builder(file, diagnostics);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        const bool isBareGlob = error.msg == YAML::ErrorMsg::UNKNOWN_ANCHOR;
        diagnostics.add({true, file, positionOf(error.mark),
                         error.msg + (isBareGlob ? R"(; a glob that starts with * needs quotes: "*.jpg")" : "")});
        return std::nullopt;
    }
    if (!builder.root) diagnostics.add({true, file, {}, "the file is empty"});
    return std::move(builder.root);
}

std::string write(const Node& root) {
    YAML::Emitter out;
    emit(out, root);
    return out.c_str();
}

}  // namespace pvj::yaml

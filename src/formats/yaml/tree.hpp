#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"

namespace pvj::yaml {

inline constexpr std::size_t kMaxBytes = 4U << 20U;
inline constexpr std::size_t kMaxDepth = 32;
/// Counted with every alias spelt out.
inline constexpr std::size_t kMaxNodes = 500'000;

/// A YAML document as a plain tree: aliases and merge keys are spelt out, and nothing is converted yet.
struct Node {
    enum class Type { Null, Scalar, List, Map };

    Type type = Type::Null;
    std::string text{};
    bool quoted = false;
    Position position{};
    std::vector<Node> keys{};  ///< Of a map; each goes with the item at its index.
    std::vector<Node> items{};
    bool oneLine = false;  ///< How a list or map is written.

    static Node plain(std::string text) { return {Type::Scalar, std::move(text)}; }
    static Node list(bool oneLine = false) { return {.type = Type::List, .oneLine = oneLine}; }
    static Node map(bool oneLine = false) { return {.type = Type::Map, .oneLine = oneLine}; }

    void add(std::string key, Node value);
    void add(std::string key, std::string value) { add(std::move(key), plain(std::move(value))); }
    /// Whatever the key's letter case.
    const Node* find(std::string_view key) const;
};

/// Nothing when the text is not YAML or is past a limit. Lesser problems, such as a key given twice, are reported
/// and the tree is still returned, so that the rest can be checked.
std::optional<Node> parse(std::string text, const std::string& file, Diagnostics& diagnostics);

/// Quotes whatever needs it to read back as the same text.
std::string write(const Node& root);

}  // namespace pvj::yaml

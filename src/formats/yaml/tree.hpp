#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"

namespace pvj::yaml {

inline constexpr std::size_t kMaxDepth = 32;

struct Limits {
    std::size_t maxBytes = std::size_t{4} << 20U;
    std::size_t maxNodes = 500'000;  ///< Counted with every alias spelt out.
    bool needsUtf8 = true;
};
/// For what the program writes itself. 256 stored scenes of 256 layers fit, with the longest names. Saved state of
/// version 1 may hold paths that are not UTF-8.
inline constexpr Limits kOwnFileLimits{.maxBytes = std::size_t{512} << 20U, .maxNodes = 12'000'000, .needsUtf8 = false};

/// A YAML document as a plain tree: aliases and merge keys are spelt out, and nothing is converted yet.
struct Node {
    enum class Type { Null, Scalar, List, Map };

    Type type = Type::Null;
    std::string text{};
    bool quoted = false;
    Position position{};
    std::vector<Node> keys{};  ///< Of a map; each goes with the item at its index.
    std::vector<Node> items{};
    bool oneLine = false;          ///< How a list or map is written.
    std::string missingBecause{};  ///< For a value that is missing, the likely cause, if one is known.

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
std::optional<Node> parse(std::string text, const std::string& file, Diagnostics& diagnostics,
                          const Limits& limits = {});

/// Quotes whatever needs it to read back as the same text. Bytes that are not UTF-8, as a path may have, are
/// written as !!binary.
std::string write(const Node& root);

}  // namespace pvj::yaml

#pragma once

#include <yaml-cpp/yaml.h>

#include <optional>

#include "base/diagnostics.hpp"

namespace pvj {

/// One value in an ISF header, which may be missing. It is read by yaml-cpp, which forgives the trailing commas that a
/// JSON parser refuses. A value of the wrong kind reads as a missing one.
class HeaderNode {
public:
    /// Where the header is, and who hears of its problems.
    struct Origin {
        std::string file;
        Position start;
        Diagnostics& diagnostics;
    };

    /// Reports text that is no JSON. `origin` must outlive the node and all that come from it.
    static HeaderNode parse(std::string_view json, const Origin& origin);

    bool isThere() const { return node_.has_value(); }
    bool isMap() const { return node_ && node_->IsMap(); }
    bool isList() const { return node_ && node_->IsSequence(); }
    /// Of a key that is given twice, the last counts.
    HeaderNode operator[](std::string_view key) const;
    std::vector<HeaderNode> items() const;
    std::vector<std::pair<HeaderNode, HeaderNode>> keysAndValues() const;

    std::string text() const;
    /// Also from a number in quotes, and from true and false.
    std::optional<double> number() const;
    bool isOn() const { return number().value_or(0) != 0; }

    Position position() const;
    void error(const std::string& message) const { report(true, message); }
    void warn(const std::string& message) const { report(false, message); }

private:
    HeaderNode(std::optional<YAML::Node> node, YAML::Mark mark, const Origin& origin)
        : node_(std::move(node)), mark_(mark), origin_(&origin) {}
    HeaderNode child(const YAML::Node& node) const;
    void report(bool isError, const std::string& message) const;

    std::optional<YAML::Node> node_;
    YAML::Mark mark_;  ///< For a missing value, that of its map.
    const Origin* origin_;
};

}  // namespace pvj

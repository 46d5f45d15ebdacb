#include "isf/header_node.hpp"

#include "base/text.hpp"

namespace pvj {

HeaderNode HeaderNode::parse(std::string_view json, const Origin& origin) {
    // YAML takes no tab where it expects indentation.
    std::string spaced(json);
    std::ranges::replace(spaced, '\t', ' ');
    try {
        const YAML::Node root = YAML::Load(spaced);
        return {root, root.Mark(), origin};
    } catch (const YAML::Exception& error) {
        HeaderNode missing(std::nullopt, error.mark, origin);
        const bool isUnclosed = error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW ||
                                error.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW || error.msg == YAML::ErrorMsg::FLOW_END;
        missing.error("the header is not JSON: " +
                      (isUnclosed ? "a comma, a quote or a bracket is missing or wrong before this" : error.msg));
        return missing;
    }
}

HeaderNode HeaderNode::child(const YAML::Node& node) const {
    if (node.IsNull()) return {std::nullopt, mark_, *origin_};
    return {node, node.Mark(), *origin_};
}

HeaderNode HeaderNode::operator[](std::string_view key) const {
    const std::vector<std::pair<HeaderNode, HeaderNode>> entries = keysAndValues();
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        if (entry->first.text() == key) return entry->second;
    }
    return {std::nullopt, mark_, *origin_};
}

std::vector<HeaderNode> HeaderNode::items() const {
    std::vector<HeaderNode> all;
    if (!node_ || !node_->IsSequence()) return all;
    for (const YAML::Node& item : *node_) all.push_back(child(item));
    return all;
}

std::vector<std::pair<HeaderNode, HeaderNode>> HeaderNode::keysAndValues() const {
    std::vector<std::pair<HeaderNode, HeaderNode>> all;
    if (!node_ || !node_->IsMap()) return all;
    for (const auto& entry : *node_) all.emplace_back(child(entry.first), child(entry.second));
    return all;
}

std::string HeaderNode::text() const {
    return node_ && node_->IsScalar() ? node_->Scalar() : "";
}

std::optional<double> HeaderNode::number() const {
    constexpr Range kFitsAFloat{-1e30, 1e30};
    const std::string word = foldCase(text());
    if (word == "true" || word == "yes") return 1;
    if (word == "false" || word == "no") return 0;
    const std::optional<double> read = parseNumber(word);
    return read ? std::optional(kFitsAFloat.clamp(*read)) : std::nullopt;
}

Position HeaderNode::position() const {
    const int line = std::max(mark_.line, 0);
    const int column = std::max(mark_.column, 0);
    return {.line = origin_->start.line + line, .column = column + (line == 0 ? origin_->start.column : 1)};
}

void HeaderNode::report(bool isError, const std::string& message) const {
    origin_->diagnostics.add({.isError = isError, .file = origin_->file, .position = position(), .message = message});
}

}  // namespace pvj

#pragma once

#include <unordered_map>

#include "remote/query/query_values.hpp"
#include "remote/web/web_link.hpp"

namespace pvj {

/// The show's addresses as OSCQuery's tree. It has those of all the set's looks, so it stays the same while looks come
/// and go, and under /cue those of the look in the cue. It has no values, and never changes.
///
/// A colour is one leaf, without its /r and /hue, since some clients take any node with contents for a mere group.
class QueryTree {
public:
    /// The values must have their views.
    explicit QueryTree(const QueryValues& values);

    /// Whether it is still the tree of those views.
    bool fits(const QueryValues& values) const;
    /// `attribute` is empty for the whole node, with all that is under it.
    WebResponse answer(const std::string& path, const std::string& attribute, const QueryValues& values) const;
    /// The messages that tell a client of the older tree what is different in this one.
    std::vector<std::string> noticesSince(const QueryTree& before, const QueryValues& values) const;

    struct Node {
        std::string path;
        std::size_t parent = 0;
        std::vector<std::size_t> children{};
        /// Null for a mere group. The tree's schemas own both.
        const ParamSpec* spec = nullptr;
        const std::vector<std::string>* choices = nullptr;
    };

private:
    /// Makes it, and the groups above it, if need be.
    std::size_t nodeAt(const std::string& path);
    void addLeaf(const std::string& address, const Schema& schema, ParamId id);
    const Node* find(const std::string& path) const;
    /// Those that `other` lacks, and whose parents it has.
    std::vector<const Node*> topNodesNotIn(const QueryTree& other) const;

    std::shared_ptr<const Schema> schema_, cueSchema_;
    std::vector<Node> nodes_;                              ///< The root first.
    std::unordered_map<std::string, std::size_t> places_;  ///< By path.
};

/// Tells a client to ask for that node again.
std::string changeNoticeOf(const std::string& path);
/// The answer to ?HOST_INFO.
WebResponse hostInfoResponse(std::uint16_t port);

}  // namespace pvj

#include "remote/query/query_tree.hpp"

#include "base/overloaded.hpp"
#include "remote/web/json_text.hpp"

namespace pvj {
namespace {

using QueryNode = QueryTree::Node;

constexpr std::array<std::string_view, 8> kAttributes{"FULL_PATH",   "CONTENTS", "TYPE",  "ACCESS",
                                                      "DESCRIPTION", "VALUE",    "RANGE", "CLIPMODE"};

WebResponse jsonResponse(const OrderedJson& node) {
    return {.type = "application/json", .body = jsonText(node)};
}

std::string lastPartOf(const std::string& path) {
    return path.substr(path.rfind('/') + 1);
}

const char* typeTagOf(Kind kind) {
    switch (kind) {
        case Kind::Number: return "f";
        case Kind::Integer: return "i";
        case Kind::Switch: return "T";
        case Kind::Color: return "r";
        case Kind::Trigger: return "I";
        default: return "s";
    }
}

int accessOf(const ParamSpec& spec) {
    constexpr int kRead = 1, kWrite = 2;
    if (spec.role == Role::Action) return kWrite;
    return spec.readOnly() ? kRead : kRead + kWrite;
}

OrderedJson valueJson(const TypedOscValue& value) {
    const auto withAlpha = [](const Color& color) {
        constexpr std::size_t kLength = 9;
        return OrderedJson((toHex(color) + "ff").substr(0, kLength));
    };
    return std::visit(Overloaded{withAlpha, [](const auto& plain) { return OrderedJson(plain); }}, value);
}

/// A number's range is that of a knob, which is what a client's slider should have. Larger values are taken too.
OrderedJson rangeJson(const QueryNode& leaf, Range knob) {
    const ParamSpec& spec = *leaf.spec;
    if (spec.kind == Kind::Choice) {
        std::vector<std::string> choices = *leaf.choices;
        if (!spec.automaticWord.empty()) choices.insert(choices.begin(), spec.automaticWord);
        return {{"VALS", choices}};
    }
    if (knob.low >= knob.high) return {};
    if (spec.kind == Kind::Integer) return {{"MIN", std::llround(knob.low)}, {"MAX", std::llround(knob.high)}};
    return spec.kind == Kind::Number ? OrderedJson{{"MIN", knob.low}, {"MAX", knob.high}} : OrderedJson();
}

/// All but its contents.
OrderedJson attributesOf(const QueryNode& node, const QueryValues& values) {
    OrderedJson attributes{{"FULL_PATH", node.path}, {"ACCESS", node.spec != nullptr ? accessOf(*node.spec) : 0}};
    if (node.spec == nullptr) return attributes;
    const ParamSpec& spec = *node.spec;
    const std::optional<QueryValues::Reading> reading = values.read(node.path);
    attributes["TYPE"] = typeTagOf(spec.kind);
    // Chataigne labels a control with its description alone, and the macros all have the same help.
    attributes["DESCRIPTION"] = lastPartOf(node.path) + (spec.help.empty() ? "" : ": " + spec.help);
    if (reading && reading->value) attributes["VALUE"] = OrderedJson::array({valueJson(*reading->value)});
    const OrderedJson range = rangeJson(node, reading ? reading->knob : spec.knob);
    if (!range.is_null()) attributes["RANGE"] = OrderedJson::array({range});
    if (range.contains("MIN"))
        attributes["CLIPMODE"] = OrderedJson::array({spec.limits == spec.knob ? "both" : "none"});
    return attributes;
}

OrderedJson subtreeOf(const QueryNode& node, const std::vector<QueryNode>& nodes, const QueryValues& values) {
    OrderedJson subtree = attributesOf(node, values);
    for (const std::size_t child : node.children) {
        subtree["CONTENTS"][lastPartOf(nodes[child].path)] = subtreeOf(nodes[child], nodes, values);
    }
    return subtree;
}

bool areAlike(const QueryNode& a, const QueryNode& b) {
    if (a.spec == nullptr || b.spec == nullptr) return a.spec == b.spec;
    return (a.spec == b.spec || *a.spec == *b.spec) && *a.choices == *b.choices;
}

std::string parentPathOf(const std::string& path) {
    return path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

/// The deepest path that both are at or under.
std::string sharedPathOf(std::string a, const std::string& b) {
    while (a != "/" && !(b + "/").starts_with(a + "/")) a = parentPathOf(a);
    return a;
}

}  // namespace

QueryTree::QueryTree(const QueryValues& values)
    : schema_(values.wholeSchema()), nodes_{{.path = "/"}}, places_{{"/", 0}} {
    for (ParamId id = 0; id < schema_->size(); ++id) addLeaf(schema_->address(id), *schema_, id);
    const ShowView* cue = values.cue();
    if (cue == nullptr) return;
    cueSchema_ = cue->look->schema;
    for (ParamId id = 0; id < cueSchema_->size(); ++id) {
        const Schema::Owner owner = cueSchema_->ownerOf(id);
        const bool isOverlay =
            owner.section == Section::Layer && cue->overlays.contains(cueSchema_->names(Section::Layer)[owner.index]);
        if (!isOverlay && !cueSchema_->spec(id).has(Trait::OfShow))
            addLeaf(addressOn(Side::Cue, cueSchema_->address(id)), *cueSchema_, id);
    }
}

bool QueryTree::fits(const QueryValues& values) const {
    return schema_ == values.wholeSchema() &&
           cueSchema_ == (values.cue() != nullptr ? values.cue()->look->schema : nullptr);
}

std::size_t QueryTree::nodeAt(const std::string& path) {
    if (const auto known = places_.find(path); known != places_.end()) return known->second;
    const std::size_t parent = nodeAt(parentPathOf(path));
    nodes_[parent].children.push_back(nodes_.size());
    nodes_.push_back({.path = path, .parent = parent});
    return places_[path] = nodes_.size() - 1;
}

void QueryTree::addLeaf(const std::string& address, const Schema& schema, ParamId id) {
    const std::size_t place = nodeAt(address);
    nodes_[place].spec = &schema.spec(id);
    nodes_[place].choices = &schema.choices(schema.spec(id));
}

const QueryTree::Node* QueryTree::find(const std::string& path) const {
    const auto place = places_.find(path);
    return place != places_.end() ? &nodes_[place->second] : nullptr;
}

WebResponse QueryTree::answer(const std::string& path, const std::string& attribute, const QueryValues& values) const {
    const Node* node = find(path.size() > 1 && path.ends_with('/') ? path.substr(0, path.size() - 1) : path);
    if (node == nullptr) return WebResponse::refusal(404, "The show has no such address.");
    if (attribute.empty()) return jsonResponse(subtreeOf(*node, nodes_, values));
    if (std::ranges::count(kAttributes, attribute) == 0)
        return WebResponse::refusal(400, "There is no such attribute.");

    const OrderedJson all = attribute == "CONTENTS" ? subtreeOf(*node, nodes_, values) : attributesOf(*node, values);
    if (all.contains(attribute)) return jsonResponse({{attribute, all[attribute]}});
    const bool isUnreadable = attribute == "VALUE";
    return isUnreadable ? WebResponse{.status = 204} : jsonResponse(OrderedJson::object());
}

std::vector<const QueryTree::Node*> QueryTree::topNodesNotIn(const QueryTree& other) const {
    std::vector<const Node*> found;
    for (const Node& node : nodes_) {
        if (other.find(node.path) == nullptr && other.find(nodes_[node.parent].path) != nullptr) found.push_back(&node);
    }
    return found;
}

// Each subtree that has come or gone gets a notice. Last, PATH_CHANGED names the node that holds all differences, for
// clients that then ask again. libossia asks for nothing, so PATH_ADDED also has the new node's attributes.
std::vector<std::string> QueryTree::noticesSince(const QueryTree& before, const QueryValues& values) const {
    std::vector<std::string> notices;
    std::optional<std::string> changed;
    const auto noteChangeAt = [&changed](const std::string& path) {
        changed = sharedPathOf(changed.value_or(path), path);
    };
    for (const Node* removed : before.topNodesNotIn(*this)) {
        notices.push_back(jsonText({{"COMMAND", "PATH_REMOVED"}, {"DATA", removed->path}}));
        noteChangeAt(parentPathOf(removed->path));
    }
    for (const Node* added : topNodesNotIn(before)) {
        OrderedJson notice{{"COMMAND", "PATH_ADDED"}, {"DATA", added->path}};
        notice.update(subtreeOf(*added, nodes_, values));
        notices.push_back(jsonText(notice));
        noteChangeAt(parentPathOf(added->path));
    }
    for (const Node& node : nodes_) {
        const Node* old = before.find(node.path);
        if (old != nullptr && !areAlike(node, *old)) noteChangeAt(node.path);
    }
    if (changed) notices.push_back(changeNoticeOf(*changed));
    return notices;
}

std::string changeNoticeOf(const std::string& path) {
    return jsonText({{"COMMAND", "PATH_CHANGED"}, {"DATA", path}});
}

// Chataigne stops following a server whose name changes, so the name is not the set's.
WebResponse hostInfoResponse(std::uint16_t port) {
    OrderedJson extensions;
    for (const char* name : {"ACCESS", "VALUE", "RANGE", "DESCRIPTION", "CLIPMODE", "LISTEN", "PATH_CHANGED",
                             "PATH_ADDED", "PATH_REMOVED"})
        extensions[name] = true;
    return jsonResponse({{"NAME", "portalvj"},
                         {"EXTENSIONS", extensions},
                         {"OSC_PORT", port},
                         {"OSC_TRANSPORT", "UDP"},
                         {"WS_PORT", port}});
}

}  // namespace pvj

#include "formats/yaml/reader.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "params/address.hpp"
#include "picture/source_spec.hpp"

namespace pvj {

std::optional<yaml::Node> Reader::load() {
    try {
        return parse(readFile(file_, limits_.maxBytes));
    } catch (const Failure& failure) {
        error({}, fmt::format("cannot read the file: {}", failure.what()));
        return std::nullopt;
    }
}

std::optional<yaml::Node> Reader::parse(std::string text) {
    std::optional<Node> root = yaml::parse(std::move(text), file_.string(), diagnostics_, limits_);
    if (!root) return std::nullopt;
    if (root->type != Node::Type::Map) {
        error(*root, "the file must be made of keys and values, starting with `version: 1`");
        return std::nullopt;
    }
    const Node* version = root->find("version");
    if (version == nullptr) {
        warn(*root, "there is no version; add `version: 1` so that later releases read the file as this one does");
    } else if (const int found = integer(version, {1, 1e6}).value_or(1); found > kFormatVersion) {
        error(*version,
              fmt::format("version {} needs a newer portalvj; this one reads up to version {}", found, kFormatVersion));
        return std::nullopt;
    }
    return root;
}

void Reader::error(const Node& at, const std::string& message) {
    diagnostics_.add({.isError = true, .file = file_.string(), .position = at.position, .message = message});
}

void Reader::warn(const Node& at, const std::string& message) {
    diagnostics_.add({.isError = false, .file = file_.string(), .position = at.position, .message = message});
}

void Reader::warnOnce(const Node& at, const std::string& message) {
    diagnostics_.add(
        {.isError = false, .file = file_.string(), .position = at.position, .message = message, .isSaidOnce = true});
}

bool Reader::expectNamed(const Node* node, std::string_view what) {
    if (node == nullptr || node->type == Node::Type::Null) return false;
    if (node->type != Node::Type::Map)
        error(*node, fmt::format("{} must be made of keys and values, as in {{key: value}}", what));
    return node->type == Node::Type::Map;
}

bool Reader::expectMap(const Node* node, std::string_view what, const std::vector<std::string>& known) {
    if (!expectNamed(node, what)) return false;
    for (const Node& key : node->keys) {
        if (std::ranges::find(known, foldCase(key.text)) != known.end()) continue;
        std::string hint = diagnostics_.full() ? "" : suggestion(key.text, known);
        if (key.text.find(':') != std::string::npos) hint = "; put a space after the colon";
        if (key.text.find("\u00a0") != std::string::npos)
            hint = "; it holds a no-break space, which must be a plain one";
        error(key, fmt::format("{} has no key '{}'{}", what, key.text, hint));
    }
    return true;
}

const yaml::Node* Reader::limited(const Node& map, std::string_view key, std::size_t maxCount) {
    const Node* node = map.find(key);
    if (node == nullptr || node->items.size() <= maxCount) return node;
    error(node->items[maxCount], fmt::format("`{}` has more than the limit of {} entries", key, maxCount));
    return nullptr;
}

std::span<const yaml::Node> Reader::items(const Node* node) {
    if (node == nullptr || node->type == Node::Type::Null) return {};
    return node->type == Node::Type::List ? std::span(node->items) : std::span(node, 1);
}

std::optional<std::string> Reader::text(const Node* node) {
    if (node == nullptr) return std::nullopt;
    if (node->type == Node::Type::Scalar) return node->text;
    if (node->type != Node::Type::Null) {
        error(*node, "this must be a single value, not a list or a map");
    } else {
        error(*node, node->missingBecause.empty() ? "the value is missing" : node->missingBecause);
    }
    return std::nullopt;
}

std::optional<std::string> Reader::checkedText(const Node* node, std::string (*problemOf)(std::string_view)) {
    std::optional<std::string> written = text(node);
    const std::string problem = written ? problemOf(*written) : "";
    if (problem.empty()) return written;
    error(*node, problem);
    return std::nullopt;
}

std::optional<std::string> Reader::name(const Node* node) {
    return checkedText(node, nameProblem);
}

std::optional<std::string> Reader::label(const Node* node) {
    return checkedText(node, labelProblem);
}

std::optional<std::string> Reader::reference(const Node* node) {
    const std::optional<std::string> written = label(node);
    return written ? std::optional(nameInAddress(*written)) : std::nullopt;
}

std::optional<Value> Reader::value(const Node* node, const ParamSpec& spec, const std::vector<std::string>& choices) {
    const std::optional<std::string> written = text(node);
    if (!written) return std::nullopt;
    // In quotes, even a number is a name.
    const bool isName = spec.has(Trait::TakesName) && node->quoted;
    ParsedValue parsed = parseValue(isName ? ParamSpec{.kind = Kind::Text} : spec, choices, *written);
    if (!parsed.value)
        error(*node, spec.name.empty() ? parsed.problem : fmt::format("{}: {}", spec.name, parsed.problem));
    return std::move(parsed.value);
}

std::optional<double> Reader::number(const Node* node, Range limits) {
    const std::optional<Value> read = value(node, {.kind = Kind::Number, .limits = limits}, {});
    return read ? std::optional(std::get<double>(*read)) : std::nullopt;
}

std::optional<int> Reader::integer(const Node* node, Range limits) {
    const std::optional<Value> read = value(node, {.kind = Kind::Integer, .limits = limits}, {});
    return read ? std::optional(static_cast<int>(std::get<double>(*read))) : std::nullopt;
}

std::optional<bool> Reader::flag(const Node* node) {
    const std::optional<Value> read = value(node, {.kind = Kind::Switch}, {});
    return read ? std::optional(std::get<double>(*read) != 0) : std::nullopt;
}

std::optional<int> Reader::choice(const Node* node, std::string_view names) {
    const std::vector<std::string> choices = split(names, ' ');
    const std::optional<Value> read = value(node, {.kind = Kind::Choice}, choices);
    if (!read) return std::nullopt;
    return static_cast<int>(std::ranges::find(choices, std::get<std::string>(*read)) - choices.begin());
}

std::optional<Duration> Reader::duration(const Node* node) {
    const std::optional<std::string> written = text(node);
    if (!written) return std::nullopt;
    const std::optional<Duration> read = parseDuration(*written);
    if (read) return read;
    std::string hint = "write it like 500ms, 8s, 2min, 4 beats or 8 bars";
    if (parseNumber(*written).value_or(0) > 0) hint = fmt::format("it needs a unit, as in {0}s or {0} beats", *written);
    if (written->find(',') != std::string::npos) hint = "write a decimal point, not a comma";
    error(*node, fmt::format("'{}' is not a duration; {}", *written, hint));
    return std::nullopt;
}

std::optional<Range> Reader::range(const Node* node, Range limits) {
    if (node == nullptr) return std::nullopt;
    if (node->type != Node::Type::List || node->items.size() != 2) {
        error(*node, "this must be two numbers with decimal points, as in [0, 0.5]");
        return std::nullopt;
    }
    const std::optional<double> low = number(&node->items.front(), limits);
    const std::optional<double> high = number(&node->items.back(), limits);
    return low && high ? std::optional(Range{*low, *high}) : std::nullopt;
}

Path Reader::picturePath(const std::string& written) const {
    const SourceSpec source = SourceSpec::fromPath(written);
    return source.isNode() ? Path(source.name) : path(written);
}

Path Reader::path(const std::string& written) const {
    if (written.starts_with("~/")) return homeFolder() / written.substr(2);
    return (std::filesystem::weakly_canonical(std::filesystem::absolute(file_).parent_path()) / written)
        .lexically_normal();
}

}  // namespace pvj

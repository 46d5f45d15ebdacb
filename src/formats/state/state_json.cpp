#include "formats/state/state_json.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/state/state_check.hpp"
#include "formats/state/state_fields.hpp"

namespace pvj {
namespace {

using Json = nlohmann::json;

bool hasRawKey(const Json& node) {
    if (!node.is_object()) return false;
    const auto& members = node.get_ref<const Json::object_t&>();
    return std::ranges::any_of(members, [](const auto& member) { return firstInvalidByte(member.first).has_value(); });
}

/// JSON holds only Unicode, but a path is any bytes. One that is not UTF-8 is written as {"bytes": [...]}, and an
/// object with such a key as {"pairs": [[key, value], ...]}.
void wrapRawBytes(Json& node) {
    if (hasRawKey(node)) {
        Json pairs = Json::array();
        for (const auto& member : node.items()) pairs.push_back(Json::array({member.key(), member.value()}));
        node = {{"pairs", std::move(pairs)}};
    }
    if (node.is_structured()) {
        for (Json& child : node) wrapRawBytes(child);
    } else if (node.is_string() && firstInvalidByte(node.get_ref<const std::string&>())) {
        const std::string text = node;
        node = {{"bytes", std::vector<std::uint8_t>(text.begin(), text.end())}};
    }
}

void unwrapRawBytes(Json& node, int depth) {
    constexpr int kMaxJsonDepth = 32;
    if (depth > kMaxJsonDepth) throw Failure("it is nested too deep");
    if (node.is_object() && node.size() == 1 && node.contains("bytes") && node["bytes"].is_array()) {
        const std::vector<std::uint8_t> bytes = node["bytes"];
        node = std::string(bytes.begin(), bytes.end());
    } else if (node.is_structured()) {
        for (Json& child : node) unwrapRawBytes(child, depth + 1);
    }
    if (node.is_object() && node.size() == 1 && node.contains("pairs") && node["pairs"].is_array()) {
        Json members = Json::object();
        for (const Json& pair : node["pairs"]) members[pair.at(0).get<std::string>()] = pair.at(1);
        node = std::move(members);
    }
}

template <typename Content>
Content fromLine(std::string_view text, int version = kStateVersion) {
    return readJsonLine(text, version, [](const Json& content) { return content.get<Content>(); });
}

}  // namespace

std::string toJsonLine(Json content) {
    Json root{{"version", kStateVersion}, {"content", std::move(content)}};
    wrapRawBytes(root);
    return root.dump();
}

Json fromJsonLine(std::string_view text, int version) {
    Json root = Json::parse(text);
    if (root.at("version") != version) throw Failure("it needs a newer portalvj");
    unwrapRawBytes(root, 0);
    return std::move(root.at("content"));
}

int versionOfLine(std::string_view text) {
    // The library writes the keys of an object in order, so the version is last.
    return trim(text).ends_with("\"version\":2}") ? 2 : kStateVersion;
}

std::string setupText(const Setup& setup) {
    return toJsonLine(setup);
}

Setup readSetup(std::string_view text) {
    auto setup = fromLine<Setup>(text);
    checkSetup(setup);
    return setup;
}

std::string setLineText(const Set& set) {
    return toJsonLine(set);
}

Set readSetLine(std::string_view text) {
    auto set = fromLine<Set>(text);
    checkSet(set);
    return set;
}

std::string decisionText(const Decision& decision) {
    return toJsonLine(decision);
}

Decision readDecision(std::string_view text) {
    auto decision = fromLine<Decision>(text);
    checkDecision(decision);
    return decision;
}

std::string stateText(const StateLine& line) {
    return toJsonLine(line);
}

StateLine readState(std::string_view text) {
    auto line = fromLine<StateLine>(text);
    checkState(line.state);
    return line;
}

std::string quotedText(const std::string& text) {
    return toJsonLine(text);
}

std::string readQuotedText(std::string_view text) {
    return fromLine<std::string>(text, versionOfLine(text));
}

std::string missingPicturesText(const MissingPictures& pictures) {
    return toJsonLine(pictures);
}

MissingPictures readMissingPictures(std::string_view text) {
    return fromLine<MissingPictures>(text, versionOfLine(text));
}

}  // namespace pvj

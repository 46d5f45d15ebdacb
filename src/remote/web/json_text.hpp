#pragma once

#include <nlohmann/json.hpp>

#include "base/diagnostics.hpp"

namespace pvj {

/// Keeps its keys in the order in which they were added, which is the order in which clients list them.
using OrderedJson = nlohmann::ordered_json;

/// For a client's message. Throws Failure if it is nested too deeply, and the library's exceptions if it is no JSON.
inline nlohmann::json parseShallowJson(std::string_view text) {
    constexpr int kDeepest = 8;
    return nlohmann::json::parse(text, [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
        if (depth > kDeepest) throw Failure("a message is nested too deeply");
        return true;
    });
}

/// A byte that is not UTF-8, as in an old file's name, becomes a replacement sign.
inline std::string jsonText(const OrderedJson& node) {
    return node.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

}  // namespace pvj

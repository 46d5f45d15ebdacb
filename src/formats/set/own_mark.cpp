#include "formats/set/own_mark.hpp"

#include <fmt/core.h>
#include <glib.h>

#include "base/owned.hpp"
#include "formats/yaml/tree.hpp"

namespace pvj {
namespace {

std::string markFor(std::string_view text) {
    const Owned<char, g_free> digest(g_compute_checksum_for_string(G_CHECKSUM_SHA256, text.data(), std::ssize(text)));
    return fmt::format("# Saved by portalvj ({:.12}). Once you edit this file, Save no longer writes over it.\n",
                       digest.get());
}

}  // namespace

std::string withOwnMark(const std::string& text) {
    return markFor(text) + text;
}

bool hasOwnMark(const Path& file) try {
    const std::string text = readFile(file, yaml::Limits{}.maxBytes);
    return text.starts_with(markFor(std::string_view(text).substr(text.find('\n') + 1)));
} catch (const Failure&) {
    return false;
}

}  // namespace pvj

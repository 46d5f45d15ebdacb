#include "formats/set/own_mark.hpp"

#include <fmt/core.h>
#include <glib.h>

#include "base/owned.hpp"
#include "formats/yaml/tree.hpp"

namespace pvj {
namespace {

constexpr std::string_view kMarkStart = "# Saved by portalvj (";
constexpr std::string_view kKeptCopy = ".before-save";

std::string markFor(std::string_view text) {
    const Owned<char, g_free> digest(g_compute_checksum_for_string(G_CHECKSUM_SHA256, text.data(), std::ssize(text)));
    return fmt::format("{}{:.12}).", kMarkStart, digest.get());
}

}  // namespace

std::string withOwnMark(const std::string& text) {
    return markFor(text) + " If you edit this file, Save keeps a copy of your text beside it.\n" + text;
}

bool hasOwnMark(const Path& file) try {
    const std::string text = readFile(file, yaml::Limits{}.maxBytes);
    return text.starts_with(markFor(std::string_view(text).substr(text.find('\n') + 1)));
} catch (const Failure&) {
    return false;
}

bool hasEverHadOwnMark(const Path& file) try {
    return readFileStart(file, kMarkStart.size()) == kMarkStart;
} catch (const Failure&) {
    return false;
}

Path keepCopyBeside(const Path& file) {
    const std::string text = readFile(file, yaml::kOwnFileLimits.maxBytes);
    const auto copyNumbered = [&file](const std::string& number) {
        return Path(file).replace_extension(fmt::format("{}{}{}", kKeptCopy, number, file.extension().string()));
    };
    Path copy = copyNumbered("");
    for (int number = 2; isThere(copy); ++number) {
        // A save that failed has made this copy already.
        if (readFile(copy, yaml::kOwnFileLimits.maxBytes) == text) return copy;
        copy = copyNumbered(fmt::format("-{}", number));
    }
    writeFileWhole(copy, text);
    return copy;
}

bool isKeptCopy(const Path& file) {
    return file.filename().string().find(kKeptCopy) != std::string::npos;
}

}  // namespace pvj

#include "base/text.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <charconv>
#include <memory>
#include <numeric>

namespace pvj {
namespace {

using GlibText = std::unique_ptr<char, decltype(&g_free)>;

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row.back();
}

/// uNoiseScale, noise-scale and noise_scale all become "noisescale".
std::string bareLetters(std::string_view word) {
    if (word.size() > 1 && word[0] == 'u' && g_ascii_isupper(word[1])) word.remove_prefix(1);
    std::string letters = foldCase(word);
    std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return letters;
}

std::string_view takeNumber(std::string_view& text) {
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

}  // namespace

std::string foldCase(std::string_view text) {
    // Addresses are folded many times a frame, and are nearly always ASCII.
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte > 0 && byte < 0x80; })) {
        std::string lower(text);
        std::ranges::transform(lower, lower.begin(), g_ascii_tolower);
        return lower;
    }
    const GlibText valid(g_utf8_make_valid(text.data(), static_cast<gssize>(text.size())), g_free);
    const GlibText folded(g_utf8_casefold(valid.get(), -1), g_free);
    const GlibText composed(g_utf8_normalize(folded.get(), -1, G_NORMALIZE_NFC), g_free);
    std::string result;
    for (std::string_view rest = composed.get(); !rest.empty();) {
        const bool isNoBreak = rest.starts_with(kNoBreakSpace);
        result += isNoBreak ? ' ' : rest[0];
        rest.remove_prefix(isNoBreak ? kNoBreakSpace.size() : 1);
    }
    return result;
}

bool sameName(std::string_view a, std::string_view b) {
    return a == b || foldCase(a) == foldCase(b);
}

bool containsName(std::string_view text, std::string_view part) {
    return foldCase(text).find(foldCase(part)) != std::string::npos;
}

bool naturalLess(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty()) {
        if (g_ascii_isdigit(a[0]) && g_ascii_isdigit(b[0])) {
            const std::string_view left = takeNumber(a);
            const std::string_view right = takeNumber(b);
            if (left != right) return std::pair(left.size(), left) < std::pair(right.size(), right);
        } else if (a[0] != b[0]) {
            return a.substr(0, 1) < b.substr(0, 1);
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.size() < b.size();
}

std::optional<std::size_t> firstInvalidByte(std::string_view text) {
    const char* end = nullptr;
    if (text.empty() || g_utf8_validate_len(text.data(), text.size(), &end)) return std::nullopt;
    return static_cast<std::size_t>(end - text.data());
}

std::string printable(std::string_view text) {
    if (text.empty()) return {};
    const GlibText valid(g_utf8_make_valid(text.data(), static_cast<gssize>(text.size())), g_free);
    std::string result;
    for (const char* at = valid.get(); *at != 0; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        result += g_unichar_iscntrl(letter) ? fmt::format("\\x{:02x}", letter)
                                            : std::string(at, static_cast<const char*>(g_utf8_next_char(at)));
    }
    return result;
}

std::string shellQuoted(const std::string& text) {
    const std::unique_ptr<char, decltype(&g_free)> quoted(g_shell_quote(text.c_str()), g_free);
    return quoted.get();
}

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::string join(const std::vector<std::string>& words, std::string_view separator) {
    std::string text;
    for (const std::string& word : words) {
        if (&word != words.data()) text += separator;
        text += word;
    }
    return text;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    if (result.ec != std::errc() || result.ptr != text.data() + text.size() || !std::isfinite(number)) {
        return std::nullopt;
    }
    return number;
}

std::optional<Size> parseSize(std::string_view text) {
    std::vector<int> sides;
    for (const std::string& part : split(foldCase(text), 'x')) {
        const double side = parseNumber(part).value_or(0);
        if (side < 16 || side > 16384 || side != std::floor(side)) return std::nullopt;
        sides.push_back(static_cast<int>(side));
    }
    return sides.size() == 2 ? std::optional(Size{sides[0], sides[1]}) : std::nullopt;
}

std::string toText(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
    constexpr std::size_t kLongestWord = 128;
    const std::string wanted = bareLetters(word.substr(0, kLongestWord));
    std::size_t best = std::min<std::size_t>(wanted.size() / 3 + 2, 4);
    const std::string* nearest = nullptr;
    for (const std::string& candidate : known) {
        const std::size_t distance = editDistance(wanted, bareLetters(candidate.substr(0, kLongestWord)));
        if (distance < best && distance < wanted.size()) {
            best = distance;
            nearest = &candidate;
        }
    }
    return nearest != nullptr ? fmt::format("; did you mean '{}'?", *nearest) : "";
}

}  // namespace pvj

#include "render/shaders/driver_log.hpp"

#include <regex>

#include "base/text.hpp"
#include "isf/glsl_rewrite.hpp"

namespace pvj {

void addDriverErrors(const std::string& file, const std::string& log, Diagnostics& diagnostics) {
    // Later errors mostly follow from the first.
    constexpr std::size_t kMostErrors = 5;
    constexpr std::size_t kLongestLine = 300;
    // As in "0:12(5): error: ", "0(12) : error C1008: " and "ERROR: 0:12: ".
    const std::regex place(R"(^(?:ERROR: )?\d+[:(](\d{1,8})\)?(?:\((\d{1,8})\))? ?: (?:(?:\w+ )?error(?: \w+)?: )?)");
    const std::regex warning(R"(^(WARNING|warning)|: (\w+ )?warning)");
    // Headings, and the lists of functions that Mesa offers instead.
    const std::regex filler(R"(^(-+|\w+ info|.*: error:    .*)$)");
    const std::regex noise(std::string(kAuthorPrefix) + "|" + std::string(kHostPrefix) + "|; candidates are:");

    std::size_t added = 0;
    for (const std::string& whole : split(log, '\n')) {
        const std::string line(trim(whole).substr(0, kLongestLine));
        if (line.empty() || std::regex_search(line, warning) || std::regex_match(line, filler)) continue;
        if (added++ == kMostErrors) break;
        Diagnostic error{.file = file, .position = {}, .message = line};
        if (std::smatch match; std::regex_search(line, match, place)) {
            error.message = match.suffix();
            const Position position{std::stoi(match[1]), match[2].matched ? std::stoi(match[2]) : 1};
            if (position.line < kFirstHostLine) error.position = position;
        }
        error.message = std::regex_replace(error.message, noise, "");
        diagnostics.add(std::move(error));
    }
    if (added == 0)
        diagnostics.add({.file = file, .position = {}, .message = "the driver refuses it, and gives no reason"});
}

}  // namespace pvj

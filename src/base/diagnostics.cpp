#include "base/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace pvj {

std::string Diagnostic::text() const {
    return printable(
        fmt::format("{}:{}:{}: {}{}", file, position.line, position.column, isError ? "" : "warning: ", message));
}

void Diagnostics::add(Diagnostic diagnostic) {
    // A row of controls or an alias repeats one mistake many times, and two playlists may hold one folder.
    const auto same = [&diagnostic](const Diagnostic& other) {
        const bool isSamePlace =
            other.position.line == diagnostic.position.line && other.position.column == diagnostic.position.column;
        return (isSamePlace || diagnostic.isSaidOnce) && other.message == diagnostic.message &&
               other.file == diagnostic.file;
    };
    if (diagnostic.isError) ++errors_;
    const bool isFirstError = diagnostic.isError && errors_ == 1;
    if ((full() && !isFirstError) || std::ranges::any_of(all_, same)) return;
    if (all_.size() + 1 == kMaxKept) diagnostic.message += " (further problems are not listed)";
    all_.push_back(std::move(diagnostic));
}

void Diagnostics::addAsWarnings(const Diagnostics& others) {
    for (Diagnostic diagnostic : others.all_) {
        diagnostic.isError = false;
        add(std::move(diagnostic));
    }
}

std::string Diagnostics::firstError() const {
    const auto error = std::ranges::find_if(all_, &Diagnostic::isError);
    return error == all_.end() ? "" : error->text();
}

std::vector<Diagnostic> Diagnostics::sorted() const {
    std::vector<Diagnostic> result = all_;
    std::stable_sort(result.begin(), result.end(), [](const Diagnostic& a, const Diagnostic& b) {
        return std::tie(a.file, a.position.line, a.position.column) <
               std::tie(b.file, b.position.line, b.position.column);
    });
    return result;
}

}  // namespace pvj

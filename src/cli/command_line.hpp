#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/log.hpp"
#include "base/text.hpp"

namespace pvj {

inline CLI::Option* addSize(CLI::App& command, const std::string& name, const std::string& help,
                            const std::function<void(Size)>& take) {
    const auto read = [name, take](const std::string& text) {
        const std::optional<Size> size = parseSize(text);
        if (!size)
            throw CLI::ValidationError(name, "'" + text + "' is not a size such as 1920x1080, from 16 to 16384 a side");
        take(*size);
    };
    return command.add_option_function<std::string>(name, read, help)->type_name("WxH");
}

inline void addOverrides(CLI::App& command, std::vector<std::string>& overrides) {
    command.add_option("--set", overrides, "Override a parameter; repeatable")
        ->type_name("ADDRESS=VALUE")
        ->allow_extra_args(false);
}

/// CLI::Range lets "nan" through.
inline CLI::Validator finiteBetween(double low, double high) {
    const auto check = [low, high](const std::string& text) {
        const std::optional<double> number = parseNumber(text);
        return number && Range{low, high}.contains(*number)
                   ? ""
                   : fmt::format("'{}' is not a plain number, with no unit, from {} to {}", text, low, high);
    };
    return {check, ""};
}

/// Parses, runs, and turns what goes wrong into a message and an exit status.
inline int runCommandLine(CLI::App& app, int argc, char** argv, const std::function<int(Log&)>& command) {
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (argc == 1) std::cerr << app.help();
        return argc > 1 && app.exit(error) == 0 ? 0 : 2;
    }
    Log log;
    try {
        return command(log);
    } catch (const std::exception& error) {
        log.warn(app.get_name() + ": " + error.what());
        return dynamic_cast<const UsageError*>(&error) != nullptr ? 2 : 1;
    }
}

}  // namespace pvj

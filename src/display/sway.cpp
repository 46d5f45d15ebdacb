#include "display/sway.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <array>

namespace pvj {

bool askSwayToPlace(unsigned long window, const std::string& connector) {
    // sway's commands are text in which a comma or a semicolon starts another. No real socket's name has either.
    const auto isPlain = [](char letter) { return g_ascii_isalnum(letter) || letter == '-' || letter == '_'; };
    if (g_getenv("SWAYSOCK") == nullptr || connector.empty() || !std::ranges::all_of(connector, isPlain)) return false;

    std::string program = "swaymsg";
    // Only a floating window can be on all workspaces.
    std::string command = fmt::format(
        "[id={}] fullscreen disable, floating enable, move container to output {}, sticky enable, fullscreen enable, "
        "inhibit_idle open",
        window, connector);
    std::array<char*, 3> arguments{program.data(), command.data(), nullptr};
    const auto flags = G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    return g_spawn_async(nullptr, arguments.data(), nullptr, static_cast<GSpawnFlags>(flags), nullptr, nullptr, nullptr,
                         nullptr) != 0;
}

}  // namespace pvj

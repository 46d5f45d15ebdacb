#include "display/wayland_outputs.hpp"

#include <wayland-client.h>
#include <xdg-output.h>

#include <list>
#include <memory>
#include <string_view>

namespace pvj {
namespace {

/// The first version of both interfaces that has all that is read here.
constexpr std::uint32_t kVersion = 2;

struct Output {
    wl_output* proxy = nullptr;
    zxdg_output_v1* details = nullptr;
    WaylandOutput facts;
};

struct Globals {
    zxdg_output_manager_v1* manager = nullptr;
    std::list<Output> outputs;  ///< A list, since the listeners keep pointers into it.
};

WaylandOutput& factsOf(void* output) {
    return static_cast<Output*>(output)->facts;
}

constexpr auto kIgnore = [](auto...) {};

constexpr wl_output_listener kOutputListener{
    .geometry = [](void* output, wl_output*, int, int, int, int, int, const char* make, const char* model,
                   int) { factsOf(output).model = std::string(make) + " " + model; },
    .mode =
        [](void* output, wl_output*, std::uint32_t flags, int width, int height, int millihertz) {
            if ((flags & WL_OUTPUT_MODE_CURRENT) == 0) return;
            factsOf(output).pixels = {width, height};
            factsOf(output).refreshRate = millihertz / 1000.0;
        },
    .done = kIgnore,
    .scale = kIgnore,
    .name = kIgnore,
    .description = kIgnore};

constexpr zxdg_output_v1_listener kDetailsListener{
    .logical_position =
        [](void* output, zxdg_output_v1*, int x, int y) {
            factsOf(output).rect.x = x;
            factsOf(output).rect.y = y;
        },
    .logical_size =
        [](void* output, zxdg_output_v1*, int width, int height) {
            factsOf(output).rect.size = {width, height};
        },
    .done = kIgnore,
    .name = [](void* output, zxdg_output_v1*, const char* name) { factsOf(output).connector = name; },
    .description = kIgnore};

void onGlobal(void* context, wl_registry* registry, std::uint32_t id, const char* interface, std::uint32_t version) {
    auto& globals = *static_cast<Globals*>(context);
    if (version < kVersion) return;
    if (std::string_view(interface) == zxdg_output_manager_v1_interface.name) {
        globals.manager = static_cast<zxdg_output_manager_v1*>(
            wl_registry_bind(registry, id, &zxdg_output_manager_v1_interface, kVersion));
    } else if (std::string_view(interface) == wl_output_interface.name) {
        Output& output = globals.outputs.emplace_back();
        output.proxy = static_cast<wl_output*>(wl_registry_bind(registry, id, &wl_output_interface, kVersion));
        wl_output_add_listener(output.proxy, &kOutputListener, &output);
    }
}

constexpr wl_registry_listener kRegistryListener{.global = onGlobal, .global_remove = kIgnore};

}  // namespace

// Each call has a connection of its own. A monitor that vanishes in mid-question ends that connection and no more.
std::vector<WaylandOutput> readWaylandOutputs() {
    wl_log_set_handler_client([](const char*, va_list) {});
    const std::unique_ptr<wl_display, decltype(&wl_display_disconnect)> display(wl_display_connect(nullptr),
                                                                                wl_display_disconnect);
    if (!display) return {};
    Globals globals;
    wl_registry* registry = wl_display_get_registry(display.get());
    wl_registry_add_listener(registry, &kRegistryListener, &globals);
    bool isAnswered = wl_display_roundtrip(display.get()) >= 0 && globals.manager != nullptr;
    if (isAnswered) {
        for (Output& output : globals.outputs) {
            output.details = zxdg_output_manager_v1_get_xdg_output(globals.manager, output.proxy);
            zxdg_output_v1_add_listener(output.details, &kDetailsListener, &output);
        }
        isAnswered = wl_display_roundtrip(display.get()) >= 0;
    }

    std::vector<WaylandOutput> outputs;
    for (const Output& output : globals.outputs) {
        if (isAnswered) outputs.push_back(output.facts);
        if (output.details != nullptr) zxdg_output_v1_destroy(output.details);
        wl_output_destroy(output.proxy);
    }
    if (globals.manager != nullptr) zxdg_output_manager_v1_destroy(globals.manager);
    wl_registry_destroy(registry);
    return outputs;
}

}  // namespace pvj

#include "display/monitors_x11.hpp"

#include <span>

#include "base/text.hpp"
#include "display/wayland_outputs.hpp"

// Last, since Xlib's macros break other headers.
#include <X11/Xlib.h>
#include <X11/extensions/Xrandr.h>

namespace pvj {
namespace {

double refreshRateOf(Display* display, XRRScreenResources* resources, RRCrtc id) {
    double rate = 0;
    XRRCrtcInfo* crtc = id != 0 ? XRRGetCrtcInfo(display, resources, id) : nullptr;
    if (crtc == nullptr) return rate;
    for (const XRRModeInfo& mode : std::span(resources->modes, static_cast<std::size_t>(resources->nmode))) {
        if (mode.id != crtc->mode || mode.hTotal * mode.vTotal == 0) continue;
        rate = static_cast<double>(mode.dotClock) / mode.hTotal / mode.vTotal *
               ((mode.modeFlags & RR_Interlace) != 0 ? 2 : 1);
    }
    XRRFreeCrtcInfo(crtc);
    return rate;
}

/// An EDID has four descriptors of 18 bytes from byte 54. The one tagged 0xFC holds the name, up to a line feed.
std::string modelOf(Display* display, RROutput output) {
    constexpr std::size_t kEdidBytes = 128, kFirstDescriptor = 54, kDescriptorBytes = 18;
    constexpr std::string_view kNameTag("\0\0\0\xfc\0", 5);
    Atom type = 0;
    int format = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char* data = nullptr;
    XRRGetOutputProperty(display, output, XInternAtom(display, "EDID", False), 0, kEdidBytes / 4, False, False,
                         AnyPropertyType, &type, &format, &count, &left, &data);
    const std::string edid = data != nullptr && format == 8 ? std::string(reinterpret_cast<char*>(data), count) : "";
    XFree(data);
    for (std::size_t at = kFirstDescriptor; at + kDescriptorBytes <= edid.size(); at += kDescriptorBytes) {
        const std::string descriptor = edid.substr(at, kDescriptorBytes);
        if (!descriptor.starts_with(kNameTag)) continue;
        const std::string text = descriptor.substr(kNameTag.size());
        return std::string(trim(text.substr(0, text.find('\n'))));
    }
    return "";
}

Monitor describe(Display* display, XRRScreenResources* resources, const XRRMonitorInfo& info) {
    char* name = XGetAtomName(display, info.name);
    Monitor monitor{.name = name != nullptr ? name : "",
                    .rect = {info.x, info.y, {info.width, info.height}},
                    .refreshRate = 0,
                    .primary = info.primary != 0};
    XFree(name);
    if (XRROutputInfo* output = info.noutput > 0 ? XRRGetOutputInfo(display, resources, info.outputs[0]) : nullptr) {
        monitor.refreshRate = refreshRateOf(display, resources, output->crtc);
        monitor.millimetres = {static_cast<int>(output->mm_width), static_cast<int>(output->mm_height)};
        monitor.model = modelOf(display, info.outputs[0]);
        XRRFreeOutputInfo(output);
    }
    return monitor;
}

std::vector<Monitor> readMonitors(Display* display) {
    std::vector<Monitor> monitors;
    int count = 0;
    XRRMonitorInfo* found = XRRGetMonitors(display, DefaultRootWindow(display), True, &count);
    XRRScreenResources* resources = XRRGetScreenResourcesCurrent(display, DefaultRootWindow(display));
    for (const XRRMonitorInfo& info : std::span(found, static_cast<std::size_t>(std::max(count, 0))))
        monitors.push_back(describe(display, resources, info));
    XRRFreeScreenResources(resources);
    XRRFreeMonitors(found);
    return monitors;
}

}  // namespace

X11Monitors::X11Monitors(_XDisplay* display) : display_(display) {
    // Xwayland has this extension from 23.1. Before that, its monitors' names give it away:
    // they are XWAYLAND0 and so on, and a monitor that is replugged gets another.
    int unused = 0;
    isXwayland_ = XQueryExtension(display, "XWAYLAND", &unused, &unused, &unused) != 0;
    refresh();
}

void X11Monitors::refresh() {
    std::vector<Monitor> reported = readMonitors(display_);
    if (reported == reported_ && isDescribed_) return;
    reported_ = std::move(reported);
    described_ = reported_;
    isXwayland_ = isXwayland_ || std::ranges::any_of(reported_, isTemporaryName, &Monitor::name);
    if (isXwayland_) {
        // Xwayland makes up a mode for each monitor, whose rate is up to 1% under the true one: 59.38 for 60.
        for (Monitor& monitor : described_) monitor.refreshRate = std::ceil(monitor.refreshRate - 0.1);
    }
    isDescribed_ = !isXwayland_ || addWaylandFacts(described_, readWaylandOutputs());
    for (Monitor& monitor : described_) {
        if (monitor.refreshRate < 20 || monitor.refreshRate > 500) monitor.refreshRate = 60;
    }
}

}  // namespace pvj

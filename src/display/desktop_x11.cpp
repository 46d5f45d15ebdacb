#include "display/desktop.hpp"

#include <fmt/core.h>
#include <gio/gio.h>

#include <array>
#include <set>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "display/file_drops_x11.hpp"
#include "display/monitors_x11.hpp"

// Last, since Xlib's macros break other headers.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/Xrandr.h>
#include <X11/extensions/scrnsaver.h>

#include "display/windowless_context_glx.hpp"

namespace pvj {
namespace {

/// RandR sends no event for some changes, and some screensavers ignore a suspension.
constexpr double kRefreshSeconds = 1;

/// GNOME and KDE blank the screen by their own timers. The request lasts as long as the process.
void inhibitDesktopScreensaver() {
    const char* address = g_getenv("DBUS_SESSION_BUS_ADDRESS");
    GDBusConnection* bus = address != nullptr ? g_bus_get_sync(G_BUS_TYPE_SESSION, nullptr, nullptr) : nullptr;
    if (bus == nullptr) return;
    g_dbus_connection_set_exit_on_close(bus, FALSE);
    g_dbus_connection_call(bus, "org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver",
                           "org.freedesktop.ScreenSaver", "Inhibit",
                           g_variant_new("(ss)", "portalvj", "A show is playing"), nullptr, G_DBUS_CALL_FLAGS_NONE, -1,
                           nullptr, nullptr, nullptr);
}

}  // namespace

struct Desktop::Connection {
    Display* display = nullptr;
    std::unique_ptr<X11Monitors> monitors;
    std::unique_ptr<X11FileDrops> drops;
    std::set<WindowId> closing;
    double refreshedAt = 0;
    bool awake = false;
    std::vector<Window> numbers;
    double numbersUntil = 0;

    Window root() const { return DefaultRootWindow(display); }
    Atom atom(const char* name) const { return XInternAtom(display, name, False); }

    /// The first number of a property, or nothing if the window does not have it.
    std::optional<unsigned long> number(Window window, const char* name) const {
        Atom type = 0;
        int format = 0;
        unsigned long count = 0;
        unsigned long left = 0;
        unsigned char* data = nullptr;
        XGetWindowProperty(display, window, atom(name), 0, 1, False, AnyPropertyType, &type, &format, &count, &left,
                           &data);
        std::optional<unsigned long> first;
        if (data != nullptr && format == 32 && count > 0) first = *reinterpret_cast<unsigned long*>(data);
        XFree(data);
        return first;
    }

    /// No numbers at all remove the property.
    void setNumbers(Window window, const char* name, Atom type, const std::vector<unsigned long>& values) const {
        if (values.empty()) {
            XDeleteProperty(display, window, atom(name));
            return;
        }
        XChangeProperty(display, window, atom(name), type, 32, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(values.data()), static_cast<int>(values.size()));
    }

    /// A window manager reads these as the window is mapped. Without one, the move and resize do the same.
    void prepare(Window window, ScreenRect rect, Style style) const {
        using Numbers = std::vector<unsigned long>;
        constexpr unsigned long kAllWorkspaces = 0xFFFFFFFF;
        XSetWindowAttributes attributes{};
        attributes.override_redirect = style.bypassesManager ? True : False;
        XChangeWindowAttributes(display, window, CWOverrideRedirect, &attributes);
        XSizeHints hints{};
        hints.flags = USPosition | USSize;
        hints.x = rect.x;
        hints.y = rect.y;
        XSetWMNormalHints(display, window, &hints);
        XMoveResizeWindow(display, window, rect.x, rect.y, rect.size.width, rect.size.height);

        Numbers states;
        if (style.fullscreen) states = {atom("_NET_WM_STATE_FULLSCREEN")};
        if (style.staysInView) states.insert(states.end(), {atom("_NET_WM_STATE_ABOVE"), atom("_NET_WM_STATE_STICKY")});
        setNumbers(window, "_NET_WM_STATE", XA_ATOM, states);
        setNumbers(window, "_NET_WM_DESKTOP", XA_CARDINAL, style.staysInView ? Numbers{kAllWorkspaces} : Numbers{});
        // A time of 0 asks that the window be shown without the keyboard.
        setNumbers(window, "_NET_WM_USER_TIME", XA_CARDINAL, style.takesKeyboard ? Numbers{} : Numbers{0});
    }
};

Desktop::Desktop() : x_(std::make_unique<Connection>()) {
    XInitThreads();  // The engine swaps buffers on SFML's connection while the main thread reads its events.
    x_->display = XOpenDisplay(nullptr);
    if (x_->display == nullptr) {
        const std::string name = XDisplayName(nullptr);
        throw Failure((name.empty() ? "there is no display (DISPLAY is not set)" : "cannot open the display " + name) +
                      "; run this in a desktop session, or use `portalvj render`, which needs none");
    }
    // A monitor can vanish between two requests about it. Xlib's own handler would end the show.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    XRRSelectInput(x_->display, x_->root(),
                   RRScreenChangeNotifyMask | RRCrtcChangeNotifyMask | RROutputChangeNotifyMask);
    x_->monitors = std::make_unique<X11Monitors>(x_->display);
    x_->drops = std::make_unique<X11FileDrops>(x_->display);
}

Desktop::~Desktop() {
    XCloseDisplay(x_->display);
}

void Desktop::requireOpenGl() const {
    try {
        const WindowlessContext trial(x_->display, nullptr);
    } catch (const Failure& failure) {
        throw Failure(std::string(failure.what()) +
                      "; install your GPU's driver and log in again, or use `portalvj render`, which needs no display");
    }
}

void Desktop::poll(double now) {
    bool stale = now - x_->refreshedAt > kRefreshSeconds;
    while (XPending(x_->display) > 0) {
        XEvent event;
        XNextEvent(x_->display, &event);
        if (event.type == ClientMessage && static_cast<Atom>(event.xclient.data.l[0]) == x_->atom("WM_DELETE_WINDOW"))
            x_->closing.insert(event.xclient.window);
        x_->drops->handle(event);
        stale = stale || event.type >= LASTEvent;
    }
    if (now > x_->numbersUntil) {
        for (const Window number : std::exchange(x_->numbers, {})) XDestroyWindow(x_->display, number);
    }
    if (!stale) return;
    x_->refreshedAt = now;
    x_->monitors->refresh();
    if (x_->awake) XResetScreenSaver(x_->display);
}

void Desktop::acceptDrops(WindowId window) {
    x_->drops->accept(window);
}

std::vector<Path> Desktop::takeDrops(WindowId window) {
    return x_->drops->take(window);
}

const std::vector<Monitor>& Desktop::monitors() const {
    return x_->monitors->list();
}

std::string Desktop::description() const {
    // X.Org writes 21.1.7 as 12101007.
    const int release = VendorRelease(x_->display);
    std::string text = fmt::format("{} {}.{}.{}", x_->monitors->isXwayland() ? "Xwayland" : "X11 server",
                                   release / 100000 % 100, release / 1000 % 100, release % 1000);
    const std::optional<Window> manager = x_->number(x_->root(), "_NET_SUPPORTING_WM_CHECK");
    XTextProperty name{};
    if (!manager || XGetTextProperty(x_->display, *manager, &name, x_->atom("_NET_WM_NAME")) == 0)
        return text + ", with no window manager";
    text += ", under " + std::string(reinterpret_cast<char*>(name.value), name.nitems);
    XFree(name.value);
    return text;
}

double Desktop::textScale() const {
    const char* dpi = XGetDefault(x_->display, "Xft", "dpi");
    return std::clamp(parseNumber(dpi != nullptr ? dpi : "").value_or(96) / 96, 1.0, 4.0);
}

Desktop::WindowId Desktop::createWindow(const std::string& title, ScreenRect rect, Style style) {
    const Window window =
        XCreateSimpleWindow(x_->display, x_->root(), rect.x, rect.y, rect.size.width, rect.size.height, 0, 0, 0);
    std::string program = "portalvj";
    XClassHint kind{program.data(), program.data()};
    XSetClassHint(x_->display, window, &kind);
    setTitle(window, title);
    x_->prepare(window, rect, style);
    XSync(x_->display, False);
    return window;
}

void Desktop::setTitle(WindowId window, const std::string& title) {
    XStoreName(x_->display, window, title.c_str());
    XChangeProperty(x_->display, window, x_->atom("_NET_WM_NAME"), x_->atom("UTF8_STRING"), 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(title.data()), static_cast<int>(title.size()));
}

void Desktop::reclaim(WindowId window) {
    // SFML also asks for pings, but they come to this connection, as the window's maker, and would go unanswered.
    Atom close = x_->atom("WM_DELETE_WINDOW");
    XSetWMProtocols(x_->display, window, &close, 1);
    XSync(x_->display, False);
}

void Desktop::destroyWindow(WindowId window) {
    XDestroyWindow(x_->display, window);
    XSync(x_->display, False);
}

void Desktop::show(WindowId window, ScreenRect rect, Style style) {
    x_->prepare(window, rect, style);
    XMapRaised(x_->display, window);
    XFlush(x_->display);
}

void Desktop::activate(WindowId window) {
    constexpr long kAskedByTheUser = 2;
    XEvent event{};
    event.xclient = {ClientMessage, 0, True, x_->display, window, x_->atom("_NET_ACTIVE_WINDOW"), 32, {}};
    event.xclient.data.l[0] = kAskedByTheUser;
    XSendEvent(x_->display, x_->root(), False, SubstructureRedirectMask | SubstructureNotifyMask, &event);
    XFlush(x_->display);
}

void Desktop::hide(WindowId window) {
    XWithdrawWindow(x_->display, window, DefaultScreen(x_->display));
    XFlush(x_->display);
}

// Mutter keeps such a window mapped, so only this property tells.
bool Desktop::isPutAway(WindowId window) const {
    return x_->number(window, "WM_STATE") == IconicState;
}

bool Desktop::hasKeyboard(WindowId window) const {
    return x_->number(x_->root(), "_NET_ACTIVE_WINDOW") == window;
}

std::optional<ScreenRect> Desktop::placeOf(WindowId window) const {
    XWindowAttributes attributes{};
    if (XGetWindowAttributes(x_->display, window, &attributes) == 0 || attributes.map_state != IsViewable)
        return std::nullopt;
    if (isPutAway(window)) return std::nullopt;
    ScreenRect rect{0, 0, {attributes.width, attributes.height}};
    Window child = 0;
    XTranslateCoordinates(x_->display, window, x_->root(), 0, 0, &rect.x, &rect.y, &child);
    return rect;
}

bool Desktop::takeCloseRequest(WindowId window) {
    return x_->closing.erase(window) > 0;
}

void Desktop::identifyMonitors() {
    // Seven-segment digits made of child windows need no font and no redrawing.
    constexpr std::array<unsigned, 10> kDigits{0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f};
    constexpr std::array<std::array<int, 4>, 7> kSegments{
        {{2, 1, 5, 1}, {6, 1, 1, 5}, {6, 5, 1, 5}, {2, 9, 5, 1}, {2, 5, 1, 5}, {2, 1, 1, 5}, {2, 5, 5, 1}}};
    x_->numbersUntil = steadySeconds() + 3;
    std::size_t number = 0;
    for (const Monitor& monitor : monitors()) {
        const int unit = monitor.rect.size.height / 30;
        const Window card = XCreateSimpleWindow(
            x_->display, x_->root(), monitor.rect.x + (monitor.rect.size.width - 9 * unit) / 2,
            monitor.rect.y + (monitor.rect.size.height - 11 * unit) / 2, 9 * unit, 11 * unit, 0, 0, 0x284268);
        XSetWindowAttributes attributes{};
        attributes.override_redirect = True;
        XChangeWindowAttributes(x_->display, card, CWOverrideRedirect, &attributes);
        unsigned lit = kDigits[++number % kDigits.size()];
        const int toCentre = lit == kDigits[1] ? 2 : 0;
        for (const auto& [x, y, width, height] : kSegments) {
            if ((lit & 1U) != 0)
                XCreateSimpleWindow(x_->display, card, (x - toCentre) * unit, y * unit, width * unit, height * unit, 0,
                                    0, 0xffffff);
            lit >>= 1U;
        }
        XMapSubwindows(x_->display, card);
        XMapRaised(x_->display, card);
        x_->numbers.push_back(card);
    }
}

void Desktop::stayAwake() {
    if (std::exchange(x_->awake, true)) return;
    int event = 0;
    int error = 0;
    if (XScreenSaverQueryExtension(x_->display, &event, &error) != 0) XScreenSaverSuspend(x_->display, True);
    inhibitDesktopScreensaver();
}

}  // namespace pvj

#include "display/file_drops_x11.hpp"

#include <glib.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/owned.hpp"

// Last, since Xlib's macros break other headers.
#include <X11/Xatom.h>
#include <X11/Xlib.h>

namespace pvj {
namespace {

constexpr const char* kFileListType = "text/uri-list";

std::vector<Path> localFilesIn(const std::string& uriList) {
    const Owned<char*, g_strfreev> uris(g_uri_list_extract_uris(uriList.c_str()));
    std::vector<Path> files;
    for (char** uri = uris.get(); *uri != nullptr; ++uri) {
        const Owned<char, g_free> file(g_filename_from_uri(*uri, nullptr, nullptr));
        if (!file) continue;
        const Path path(file.get());
        files.push_back(path.has_filename() ? path : path.parent_path());
    }
    return files;
}

}  // namespace

unsigned long X11FileDrops::atom(const char* name) const {
    return XInternAtom(display_, name, False);
}

void X11FileDrops::accept(WindowId window) {
    const Atom version = 5;
    XChangeProperty(display_, window, atom("XdndAware"), XA_ATOM, 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(&version), 1);
    XFlush(display_);
}

std::string X11FileDrops::readProperty(WindowId window, unsigned long property) const {
    constexpr long kMostWords = 1L << 22U;
    Atom type = 0;
    int format = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char* data = nullptr;
    XGetWindowProperty(display_, window, property, 0, kMostWords, False, AnyPropertyType, &type, &format, &count, &left,
                       &data);
    if (data == nullptr) return "";
    // Xlib widens each 32-bit item to a long.
    std::string bytes(reinterpret_cast<char*>(data), count * (format == 32 ? sizeof(long) : 1));
    XFree(data);
    return bytes;
}

bool X11FileDrops::offersFiles(const XEvent& enter) const {
    const long* words = enter.xclient.data.l;
    std::vector<long> types(words + 2, words + 5);
    const bool hasMoreTypes = (words[1] & 1) != 0;
    if (hasMoreTypes) {
        const std::string bytes = readProperty(source_, atom("XdndTypeList"));
        types.resize(bytes.size() / sizeof(long));
        std::copy_n(bytes.data(), types.size() * sizeof(long), reinterpret_cast<char*>(types.data()));
    }
    return std::ranges::count(types, static_cast<long>(atom(kFileListType))) > 0;
}

void X11FileDrops::answer(const char* kind, WindowId window, long first, long second, long last) const {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = source_;
    event.xclient.message_type = atom(kind);
    event.xclient.format = 32;
    std::ranges::copy(std::initializer_list<long>{static_cast<long>(window), first, second, 0, last},
                      event.xclient.data.l);
    XSendEvent(display_, source_, False, NoEventMask, &event);
    XFlush(display_);
}

void X11FileDrops::handle(const XEvent& event) {
    if (event.type != ClientMessage && event.type != SelectionNotify) return;
    const auto copy = static_cast<long>(atom("XdndActionCopy"));
    if (event.type == SelectionNotify) {
        const XSelectionEvent& selection = event.xselection;
        const std::vector<Path> files =
            localFilesIn(selection.property != None ? readProperty(selection.requestor, selection.property) : "");
        std::ranges::copy(files, std::back_inserter(dropped_[selection.requestor]));
        return answer("XdndFinished", selection.requestor, files.empty() ? 0 : 1, files.empty() ? 0 : copy, 0);
    }
    const XClientMessageEvent& message = event.xclient;
    if (message.message_type == atom("XdndEnter")) {
        source_ = static_cast<WindowId>(message.data.l[0]);
        hasFiles_ = offersFiles(event);
    } else if (message.message_type == atom("XdndPosition")) {
        answer("XdndStatus", message.window, hasFiles_ ? 1 : 0, 0, hasFiles_ ? copy : 0);
    } else if (message.message_type == atom("XdndDrop") && hasFiles_) {
        const Atom selection = atom("XdndSelection");
        XConvertSelection(display_, selection, atom(kFileListType), selection, message.window,
                          static_cast<Time>(message.data.l[2]));
        XFlush(display_);
    } else if (message.message_type == atom("XdndDrop")) {
        answer("XdndFinished", message.window, 0, 0, 0);
    }
}

std::vector<Path> X11FileDrops::take(WindowId window) {
    return std::exchange(dropped_[window], {});
}

}  // namespace pvj

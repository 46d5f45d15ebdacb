#pragma once

#include "remote/web/web_link.hpp"
#include "venue/venue.hpp"

// Who is let in.
//
// A web page in any browser can make that browser open a WebSocket to us. The browser then names the page in Origin. A
// page can also get its own name to mean our address, which is DNS rebinding, and Host then has that name. OSCQuery
// goes by the sender's address alone, so it needs both guards. The remote takes any Host, since a page from another
// name does not have the key, and the remote's files hold nothing of the show.
namespace pvj {

/// False if a page from elsewhere has made the request. A program that is no browser sends no Origin.
bool isFromOwnPage(const WebRequest& request);
/// Whether Host is an IPv4 address, localhost or this machine's own name, with or without ".local" and a port.
bool namesThisMachine(std::string_view host, const std::string& machine);
/// Why that request gets nothing from OSCQuery. Empty if it is let in.
std::string queryRefusal(const WebRequest& request, const OscSettings& osc, const std::string& machine);
/// It takes as long wherever the two differ. An empty key lets nobody in.
bool isSameKey(std::string_view given, std::string_view key);

}  // namespace pvj

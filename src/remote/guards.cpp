#include "remote/guards.hpp"

#include "base/text.hpp"

namespace pvj {

bool isFromOwnPage(const WebRequest& request) {
    return request.origin.empty() || sameName(request.origin, "http://" + request.host);
}

bool namesThisMachine(std::string_view host, const std::string& machine) {
    const std::size_t colon = host.find(':');
    if (colon != std::string_view::npos && host.find_first_not_of("0123456789", colon + 1) != std::string_view::npos)
        return false;
    std::string_view name = host.substr(0, colon);
    if (name.ends_with('.')) name.remove_suffix(1);
    const bool isAddress =
        name.find_first_not_of("0123456789.") == std::string_view::npos && parseHostRange(std::string(name));
    return isAddress || sameName(name, "localhost") || sameName(name, machine) || sameName(name, machine + ".local");
}

std::string queryRefusal(const WebRequest& request, const OscSettings& osc, const std::string& machine) {
    if (!osc.admits(request.sender))
        return "This machine may not send OSC to the show. To play from a phone, scan the code on the panel.";
    if (!namesThisMachine(request.host, machine)) return "Ask by the machine's address, or by its .local name.";
    return isFromOwnPage(request) ? "" : "A web page from elsewhere may not ask.";
}

bool isSameKey(std::string_view given, std::string_view key) {
    if (key.empty() || given.size() != key.size()) return false;
    unsigned differences = 0;
    for (std::size_t at = 0; at < key.size(); ++at)
        differences |=
            static_cast<unsigned>(static_cast<unsigned char>(given[at]) ^ static_cast<unsigned char>(key[at]));
    return differences == 0;
}

}  // namespace pvj

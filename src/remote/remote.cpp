#include "remote/remote.hpp"

#include <fmt/core.h>

#include "remote/guards.hpp"

namespace pvj {

Remote::Remote(const Parts& parts, const Access& access)
    : parts_(parts),
      files_(dataFolder() / "remote"),
      machine_(machineName()),
      phones_(
          "portalvj-phones", [this] { return makePhoneHub(); }, parts.log),
      query_(
          "portalvj-query", [this] { return makeQueryService(); }, parts.log),
      jpegs_(
          "portalvj-jpegs", [this] { return makeJpegMaker(); }, parts.log) {
    useAccess(access);
    WebHandler& handler = *this;
    server_ = std::make_unique<WebServer>(access.osc.port, handler, outbox_, parts.log);
}

Remote::~Remote() {
    server_.reset();
    phones_.stop();
    query_.stop();
    jpegs_.stop();
}

std::unique_ptr<PhoneHub> Remote::makePhoneHub() {
    return std::make_unique<PhoneHub>(PhoneHub::Parts{
        .web = outbox_, .engine = parts_.engine, .pictures = *this, .visitors = phoneVisitors_, .log = parts_.log});
}

std::unique_ptr<QueryService> Remote::makeQueryService() {
    lowerThreadPriority();
    return std::make_unique<QueryService>(
        QueryService::Parts{.web = outbox_, .engine = parts_.engine, .visitors = queryVisitors_});
}

std::unique_ptr<JpegMaker> Remote::makeJpegMaker() {
    lowerThreadPriority();
    return std::make_unique<JpegMaker>(parts_.pictures, [this](const std::string& name, std::string jpeg) {
        phones_.post([name, bytes = std::move(jpeg)](PhoneHub& hub) { hub.takeJpeg(name, bytes); });
    });
}

void Remote::useAccess(const Access& access) {
    osc_.set(access.osc);
    phones_.post([key = access.key](PhoneHub& hub) { hub.useKey(key); });
    query_.post([osc = access.osc](QueryService& service) { service.useSettings(osc); });
}

std::vector<RemoteStatus::Visitor> Remote::visitors() const {
    std::vector<RemoteStatus::Visitor> all = phoneVisitors_.get();
    std::ranges::copy(queryVisitors_.get(), std::back_inserter(all));
    return all;
}

void Remote::takeRequest(const WebRequest& request) {
    if (PageFiles::isForRemote(request.path))
        return outbox_.respond(request.connection, files_.responseFor(request.path));
    const std::string refusal = queryRefusal(request, osc_.get(), machine_);
    if (!refusal.empty()) return outbox_.respond(request.connection, WebResponse::refusal(403, refusal));
    query_.post([request](QueryService& service) { service.takeRequest(request); });
}

std::optional<SocketLimits> Remote::admitSocket(const WebRequest& request) {
    if (PageFiles::isForRemote(request.path))
        return isFromOwnPage(request) ? std::optional(PhoneHub::kLimits) : std::nullopt;
    return queryRefusal(request, osc_.get(), machine_).empty() ? std::optional(QueryService::kLimits) : std::nullopt;
}

void Remote::openSocket(const WebRequest& request) {
    if (PageFiles::isForRemote(request.path))
        return phones_.post([request](PhoneHub& hub) { hub.open(request, steadySeconds()); });
    query_.post([request](QueryService& service) { service.open(request); });
}

void Remote::takeMessage(const WebRequest& socket, WebMessage message) {
    const ConnectionId connection = socket.connection;
    if (PageFiles::isForRemote(socket.path))
        return phones_.post([connection, message](PhoneHub& hub) { hub.take(connection, message, steadySeconds()); });
    if (message.isBinary) return takeOsc(socket, *message.bytes);
    query_.post([connection, message](QueryService& service) { service.takeCommand(connection, *message.bytes); });
}

/// The client gets its values by LISTEN, so it is sent no feedback by UDP.
void Remote::takeOsc(const WebRequest& socket, const std::string& packet) const try {
    if (!osc_.get().admits(socket.sender)) return;
    parts_.deliverOsc({.sender = {.host = socket.sender},
                       .messages = decodeOsc(packet),
                       .time = steadySeconds(),
                       .wantsFeedback = false});
} catch (const Failure& failure) {
    parts_.log.warnOnce(fmt::format("OSCQuery: ignored a packet from {}: {}", hostText(socket.sender), failure.what()));
}

void Remote::closeSocket(const WebRequest& socket) {
    const ConnectionId connection = socket.connection;
    if (PageFiles::isForRemote(socket.path))
        return phones_.post([connection](PhoneHub& hub) { hub.close(connection); });
    query_.post([connection](QueryService& service) { service.close(connection); });
}

void Remote::order(const std::string& name, PictureOrigin origin) {
    jpegs_.post([name, origin](JpegMaker& maker) { maker.order(name, origin); });
}

void Remote::cancel(const std::string& name) {
    jpegs_.post([name](JpegMaker& maker) { maker.cancel(name); });
}

}  // namespace pvj

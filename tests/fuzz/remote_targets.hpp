#pragma once

#include "formats/venue/venue_file.hpp"
#include "remote/guards.hpp"
#include "remote/phones/phone_hub.hpp"
#include "remote/query/query_service.hpp"
#include "remote/web/web_outbox.hpp"

/// The targets for what clients of the remote send. libwebsockets reads HTTP and the frames, so they start behind that.
namespace pvj::fuzz {

/// Stands in for the engine, with a small set.
class RemoteShow : public PictureOrders {
public:
    RemoteShow() : session_(smallSet(), {}, history_) {}

    void order(const std::string& /*name*/, PictureOrigin /*origin*/) override {}
    void cancel(const std::string& /*name*/) override {}

    void frame() {
        const EngineLink::Inbox inbox = link.takeInbox();
        for (const Request& request : inbox.requests) {
            if (const auto* forShow = std::get_if<ShowRequest>(&request.body)) carryOut(*forShow);
            link.reply({{.asker = request.asker}});
        }
        AlwaysReadyLoader loader;
        session_.advance({.seconds = 0.1}, loader);
        now += 0.1;
        for (const EngineLink::Viewer& viewer : inbox.viewers) {
            ShowView view(session_, controller_, session_.show().hasCue() ? viewer.asker.deck.value() : Side::Live);
            view.venue = venue_;
            link.publish(viewer.asker, std::make_shared<const ShowView>(std::move(view)));
        }
    }

    Log log{Log::Output::None};
    EngineLink link;
    WebOutbox web;
    Latest<std::vector<RemoteStatus::Visitor>> visitors;
    double now = 0;

private:
    static SetWithValues smallSet() {
        SetWithValues set;
        set.own.layers.push_back({.name = "a"});
        set.scenes.push_back({.name = "one", .values = std::vector<Setting>{{"/layer/a/x", 1.0}}});
        set.rack.push_back({.name = "echo"});
        return set;
    }

    void carryOut(const ShowRequest& request) {
        if (const auto* warp = std::get_if<request::Warp>(&request)) {
            venue_ = warped(venue_, 0, warp->change, {.canvas = {640, 360}, .window = {320, 240}});
            requireReadable(venue_);
        }
        const auto* set = std::get_if<request::SetValue>(&request);
        const std::optional<Target> target = set != nullptr ? session_.show().resolve(set->address) : std::nullopt;
        if (target && session_.apply({.target = *target, .value = set->value}))
            throw std::logic_error("a phone has stored a scene");
    }

    /// Whatever a phone does, the venue that is saved must open again.
    static void requireReadable(const Venue& venue) {
        Diagnostics diagnostics;
        Reader reader("venue.yaml", diagnostics);
        Venue read;
        readVenue(reader, reader.parse(venueText(venue)).value(), read);
        if (diagnostics.hasErrors()) throw std::logic_error("a warp has made a venue that cannot be read");
    }

    History history_;
    SetSession session_;
    Controller controller_{log, 0};
    Venue venue_;
};

/// Each line is a message of a phone that has the key.
inline void phoneLines(const std::string& bytes) {
    RemoteShow show;
    PhoneHub hub({.web = show.web, .engine = show.link, .pictures = show, .visitors = show.visitors, .log = show.log});
    const ConnectionId connection = show.web.add();
    hub.useKey("k");
    hub.open({.connection = connection}, show.now);
    for (const std::string& line : split(R"({"type":"hello","key":"k"})"
                                         "\n" +
                                             bytes,
                                         '\n')) {
        if (show.web.isClosing(connection)) break;
        if (!line.empty()) hub.take(connection, {.bytes = line}, show.now);
        hub.tick(show.now);
        show.frame();
    }
    if (show.web.isClosing(connection)) throw Failure("the phone was cut off");
}

/// Each line is a command of a WebSocket, and also "PATH?QUERY|HOST|ORIGIN".
inline void queryLines(const std::string& bytes) {
    RemoteShow show;
    QueryService service({.web = show.web, .engine = show.link, .visitors = show.visitors});
    const ConnectionId socket = show.web.add();
    service.open({.connection = socket});
    for (const std::string& line : split(bytes, '\n')) {
        service.takeCommand(socket, line);
        std::vector<std::string> parts = split(line, '|');
        parts.resize(3);
        const std::size_t mark = std::min(parts[0].find('?'), parts[0].size());
        const WebRequest request{.connection = show.web.add(),
                                 .sender = kLoopbackHost,
                                 .path = parts[0].substr(0, mark),
                                 .query = parts[0].substr(std::min(mark + 1, parts[0].size())),
                                 .host = parts[1],
                                 .origin = parts[2]};
        if (queryRefusal(request, {}, "booth").empty()) service.takeRequest(request);
    }
    for (int frame = 0; frame < 3; ++frame) {
        service.tick(show.now);
        show.frame();
    }
}

}  // namespace pvj::fuzz

#pragma once

#include "base/threads/service_thread.hpp"
#include "remote/page_files.hpp"
#include "remote/phones/phone_hub.hpp"
#include "remote/pictures/jpeg_maker.hpp"
#include "remote/query/query_service.hpp"
#include "remote/web/web_server.hpp"

namespace pvj {

/// The server for phones and OSCQuery. It decides who is let in, and passes each request to the part that it is for.
/// The sockets, the phones, their pictures and OSCQuery each have a thread, and none of those runs while nobody is
/// connected. Making and destroying it may wait, but no other call does.
class Remote : private WebHandler, private PictureOrders {
public:
    /// All of these outlive the remote.
    struct Parts {
        EngineLink& engine;
        std::function<void(OscEvent)> deliverOsc;  ///< What OSCQuery's clients send through their WebSockets.
        JpegMaker::Parts pictures;
        Log& log;
    };
    struct Access {
        OscSettings osc;  ///< Its port must stay the same.
        std::string key;
        bool operator==(const Access&) const = default;
    };

    /// Throws Failure if the page's files are missing.
    Remote(const Parts& parts, const Access& access);
    ~Remote() override;
    Remote(const Remote&) = delete;
    Remote& operator=(const Remote&) = delete;

    void useAccess(const Access& access);
    bool isListening() const { return server_->isListening(); }
    bool isPortTaken() const { return server_->isPortTaken(); }
    std::vector<RemoteStatus::Visitor> visitors() const;

private:
    // The server's thread calls these.
    void takeRequest(const WebRequest& request) override;
    std::optional<SocketLimits> admitSocket(const WebRequest& request) override;
    void openSocket(const WebRequest& request) override;
    void takeMessage(const WebRequest& socket, WebMessage message) override;
    void closeSocket(const WebRequest& socket) override;
    void takeOsc(const WebRequest& socket, const std::string& packet) const;

    // The phones' thread calls these.
    void order(const std::string& name, PictureOrigin origin) override;
    void cancel(const std::string& name) override;

    std::unique_ptr<PhoneHub> makePhoneHub();
    std::unique_ptr<QueryService> makeQueryService();
    std::unique_ptr<JpegMaker> makeJpegMaker();

    Parts parts_;
    const PageFiles files_;
    const std::string machine_;
    Latest<OscSettings> osc_;
    Latest<std::vector<RemoteStatus::Visitor>> phoneVisitors_, queryVisitors_;
    WebOutbox outbox_;
    ServiceThread<PhoneHub> phones_;
    ServiceThread<QueryService> query_;
    ServiceThread<JpegMaker> jpegs_;
    std::unique_ptr<WebServer> server_;
};

}  // namespace pvj

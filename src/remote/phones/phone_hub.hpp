#pragma once

#include "base/threads/latest.hpp"
#include "remote/phones/phone.hpp"

namespace pvj {

/// The server's side of the remote's page: it lets phones in by the key, and keeps them all up with the show. It is a
/// client of the engine, as the panel is. One view of a deck serves all phones, and with no phone it asks for none.
/// Time is always an argument. It lives on the phones' thread.
class PhoneHub {
public:
    static constexpr std::size_t kMostPhones = 16;
    static constexpr SocketLimits kLimits{.messageBytes = 8192, .messages = {.aSecond = 1500, .burst = 4000}};
    static constexpr double kSecondsForKey = 3;
    static constexpr double kViewsASecond = 15;

    /// All of these outlive the hub.
    struct Parts {
        WebLink& web;
        EngineLink& engine;
        PictureOrders& pictures;
        Latest<std::vector<RemoteStatus::Visitor>>& visitors;
        Log& log;
    };

    explicit PhoneHub(const Parts& parts);

    /// Phones that have come in with another key are shut out.
    void useKey(const std::string& key);
    void open(const WebRequest& socket, double now);
    void take(ConnectionId connection, const WebMessage& message, double now);
    void close(ConnectionId connection);
    void takeJpeg(const std::string& name, const std::string& jpeg) { stock_.takeJpeg(name, jpeg); }
    /// Returns the seconds until the next call, or nothing while nobody is connected.
    std::optional<double> tick(double now);

private:
    /// A connection that has not given the key yet.
    struct Stranger {
        WebRequest socket;
        double openedAt = 0;
    };

    void greet(const WebRequest& socket, const PhoneMessage& message, double now);
    /// `reason` is a word that the page knows, or empty for a page that is to try again.
    void turnAway(ConnectionId connection, const std::string& reason);
    void askForViews(double now);
    void passOnView(Side deck, double now);
    void listVisitors();

    Parts parts_;
    std::string key_;
    std::array<EngineClient, 2> viewers_;  ///< By deck.
    double nextViewAt_ = 0;
    PictureStock stock_;
    HeldButtons held_;
    RequestQueue::SharedLoad load_;
    std::map<ConnectionId, Stranger> strangers_;
    std::map<ConnectionId, Phone> phones_;
};

}  // namespace pvj

#pragma once

#include "remote/phones/phone_state.hpp"
#include "remote/phones/request_queue.hpp"
#include "remote/web/web_link.hpp"

namespace pvj {

/// How many phones hold each button of the rack, by its address. A button is let go when the last of them does.
using HeldButtons = std::map<std::string, int>;

/// One page that has given the key. Only the phones' thread uses it.
///
/// Wi-Fi does not lose a message on a connection, but may deliver it many seconds late. So each of our messages has the
/// time, and each of the page's has the newest time that the page had seen. A touch that is too old by that is dropped.
/// The page answers our messages, so a page that is silent is asleep or cut off.
class Phone {
public:
    static constexpr double kBeatSeconds = 0.2;    ///< Between our messages, at most.
    static constexpr double kLetGoSeconds = 0.75;  ///< Of silence, after which its buttons are let go.
    static constexpr double kStaleSeconds = 1;
    static constexpr double kLostSeconds = 8;  ///< Of silence, after which the connection is closed.
    static constexpr std::size_t kMostHeld = 16;

    /// All of these outlive the phone.
    struct Parts {
        WebLink& web;
        EngineLink& engine;
        HeldButtons& held;
        RequestQueue::SharedLoad& load;
    };

    Phone(const Parts& parts, WebRequest socket, double now);
    /// Lets go of its buttons.
    ~Phone();
    Phone(const Phone&) = delete;
    Phone& operator=(const Phone&) = delete;

    /// Throws Failure if the phone has gone past a limit.
    void take(const PhoneMessage& message, double now);
    /// `state` was made of `view`, for what this phone watches.
    void show(std::shared_ptr<const ShowView> view, std::shared_ptr<const PhoneState> state, double now);
    /// Passes its requests on, and keeps the connection alive.
    void tick(double now);
    void sendPictures(PictureStock& stock, double now);

    const WebRequest& socket() const { return socket_; }
    const phone::Watch& watch() const { return watch_; }
    /// The names of the outputs whose pictures it wants, as far as the venue has them.
    std::set<std::string> watchedOutputs() const;
    bool isSilent(double now) const { return now - heardAt_ > kLetGoSeconds; }
    bool isLost(double now) const { return now - heardAt_ > kLostSeconds; }
    bool hasRequestsWaiting() const { return !requests_.isEmpty(); }

private:
    void press(RequestBody request, double now);
    void move(RequestBody request, const std::string& control);
    void hold(const phone::Hold& button);
    void release(const std::string& address);
    void letGo();
    void launch(const phone::LaunchClip& clip, double now);
    void warp(request::Warp change, double now);
    void keepClipsAtHand();
    /// `fields` are further members of the message's object, each with a comma in front.
    void say(const std::string& fields, double now);
    void notify(const std::string& words, double now);

    Parts parts_;
    WebRequest socket_;
    RequestQueue requests_;
    PictureFeed pictures_;
    phone::Watch watch_;
    std::set<std::string> held_;
    std::set<double> drags_;  ///< The numbers of its latest warps. A newer one is lower.
    std::shared_ptr<const ShowView> view_;
    std::shared_ptr<const PhoneState> state_;
    std::map<std::string, std::string> sentSections_;
    std::optional<std::pair<Side, std::size_t>> clipsAtHand_;  ///< The deck and the first clip.
    double openedAt_, heardAt_, spokeAt_;
};

}  // namespace pvj

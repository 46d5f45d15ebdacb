#pragma once

#include <mutex>

#include "session/request.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// Whether the engine draws the previews for a view, and goes on with the thumbnails.
enum class ViewPictures {
    Fresh,
    Recent,     ///< Those that were just drawn for another client will do.
    NotNeeded,  ///< The client reads only values.
};

/// All that passes between the engine and its clients, such as the panel. Requests go in, replies and views come out,
/// and nobody ever waits for another to do anything. Any thread may call it.
class EngineLink {
public:
    struct Viewer {
        Asker asker;  ///< With the deck that it wants to see.
        ViewPictures pictures = ViewPictures::Fresh;
    };
    struct Inbox {
        std::vector<Request> requests;
        std::vector<Viewer> viewers;  ///< Those who wait for a view.
    };

    /// For the engine's thread, as are the next two.
    Inbox takeInbox();
    void reply(const std::vector<Reply>& replies);
    /// Any number of clients may be given the same view.
    void publish(const Asker& viewer, std::shared_ptr<const ShowView> view);

private:
    friend class EngineClient;
    /// What waits for one client.
    struct Outbox {
        std::vector<Reply> replies;
        std::shared_ptr<const ShowView> view;
    };

    std::mutex mutex_;
    Inbox inbox_;
    std::map<std::uint32_t, Outbox> outboxes_;  ///< By the client's number.
    std::uint32_t lastClient_ = 0;
};

/// One client's end of the link. It belongs to one thread, and must not outlive the link.
class EngineClient {
public:
    explicit EngineClient(EngineLink& link);
    ~EngineClient();
    EngineClient(const EngineClient&) = delete;
    EngineClient& operator=(const EngineClient&) = delete;

    /// The deck that its requests and views are for. Unset, that is the one that /cue/controls chooses.
    void chooseDeck(std::optional<Side> deck) { asker_.deck = deck; }
    /// For a client that shows its refusals itself.
    void keepRefusalsOutOfLog() { asker_.isRefusalLogged = false; }
    /// Returns the number that the reply will have.
    std::uint64_t post(RequestBody request);
    /// The newest thousand.
    std::vector<Reply> takeReplies();
    /// The view that answers this shows the effect of every request posted so far.
    void askForView(ViewPictures pictures = ViewPictures::Fresh);
    /// Null until the engine has answered.
    std::shared_ptr<const ShowView> takeView();

private:
    EngineLink& link_;
    Asker asker_;
};

}  // namespace pvj

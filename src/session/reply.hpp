#pragma once

#include "base/log.hpp"
#include "params/command.hpp"

namespace pvj {

/// Who has made a request.
struct Asker {
    Origin origin{Origin::Kind::Performer};  ///< With the client's number.
    std::optional<Side> deck{};              ///< That it is for. Unset: the one that /cue/controls chooses.
    std::uint64_t request = 0;               ///< Counted by the client.
    bool isRefusalLogged = true;             ///< Not for a client on the network, which could flood the log with them.
};

/// Every request gets one. For a request that needs the disk, it comes when that work has ended.
struct Reply {
    enum class Outcome {
        Done,
        Refused,
        NeedsConsent,  ///< Nothing was done. The reason is a question, and the request can be made again with a yes.
        NeedsFile,     ///< The set has no file that Save could write, so it takes Save as.
    };
    Asker asker;
    Outcome outcome = Outcome::Done;
    std::string reason{};
};

/// Gathers the replies of one frame. A refusal is also a warning in the log, if its asker wants that. Engine thread
/// only.
class Replies {
public:
    explicit Replies(Log& log) : log_(log) {}

    void add(Reply reply) { replies_.push_back(std::move(reply)); }
    void done(const Asker& asker) { add({.asker = asker}); }
    void refuse(const Asker& asker, const std::string& reason) {
        if (asker.isRefusalLogged) log_.warn(reason);
        add({.asker = asker, .outcome = Reply::Outcome::Refused, .reason = reason});
    }
    std::vector<Reply> take() { return std::exchange(replies_, {}); }

private:
    Log& log_;
    std::vector<Reply> replies_;
};

}  // namespace pvj

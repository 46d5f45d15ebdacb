#pragma once

#include <unordered_map>

#include "control/patchbay.hpp"

namespace pvj {

/// Tells OSC clients what changed, except what they changed themselves. A client is a machine that has been heard
/// from. Triggers are never sent and equal values change nothing, so two shows pointed at each other fall silent.
class OscFeedback {
public:
    static constexpr std::size_t kMaxClients = 8;
    static constexpr double kRoundSeconds = 1.0 / 30;
    static constexpr std::size_t kMaxPerRound = 100;
    /// After this much silence a client may have restarted, and gets everything again.
    static constexpr double kStaleSeconds = 60;

    /// Port 0 switches feedback off.
    explicit OscFeedback(std::uint16_t port) : port_(port) {}

    void setPort(std::uint16_t port) { port_ = port; }
    /// Before its messages take effect.
    void heardFrom(std::uint32_t host, const ShowParameters& show, double now);
    /// Where a bound control of that client now stands.
    void heardControl(std::uint32_t host, const OscMessage& message);
    void resendAll(std::uint32_t host, const ShowParameters& show);
    /// Adds /tempo/pulse, which would be noise to a client that has no beat light.
    void sendBeatTo(std::uint32_t host);
    void update(const Patchbay& patchbay, const ShowParameters& show, double now, std::vector<OscOutput>& out);

private:
    struct SentValue {
        std::uint64_t revision = 0;
        bool owed = false;  ///< Part of the whole state that is still to be sent.
    };
    struct Client {
        double heardAt = 0;
        std::array<std::vector<SentValue>, 3> stores{};  ///< By ParamId: the show's, the live look's and the cue's.
        std::unordered_map<std::string, std::vector<OscArgument>> controls{};
        ParamId cursor = 0;  ///< Where the last round ran out, so that no parameter is starved.
        bool wantsBeat = false;
    };

    static std::vector<OscMessage> changedParameters(std::uint32_t host, Client& client, const ShowParameters& show,
                                                     std::size_t maxMessages);

    std::uint16_t port_;
    double lastRound_ = -1;
    std::map<std::uint32_t, Client> clients_;
};

}  // namespace pvj

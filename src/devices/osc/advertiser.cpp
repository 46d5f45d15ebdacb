#include "devices/osc/advertiser.hpp"

#include <avahi-client/client.h>
#include <avahi-client/publish.h>
#include <avahi-common/alternative.h>
#include <avahi-common/error.h>
#include <avahi-common/malloc.h>
#include <avahi-common/simple-watch.h>

#include <memory>
#include <utility>

#include "base/system/system.hpp"
#include "base/time.hpp"

namespace pvj {
namespace {

/// One connection to Avahi, from its start until Avahi goes or refuses. The advertiser's thread owns it.
class AvahiConnection {
public:
    AvahiConnection(const std::vector<Advertiser::Service>& services, Log& log) : services_(services), log_(log) {}

    void run(const std::stop_token& stop) {
        constexpr int kWakeMilliseconds = 100;
        const std::unique_ptr<AvahiSimplePoll, decltype(&avahi_simple_poll_free)> poll(avahi_simple_poll_new(),
                                                                                       avahi_simple_poll_free);
        if (!poll) return;
        const auto noteClient = [](AvahiClient*, AvahiClientState state, void* self) {
            static_cast<AvahiConnection*>(self)->clientState_ = state;
        };
        // Freeing the client withdraws its services.
        const std::unique_ptr<AvahiClient, decltype(&avahi_client_free)> client(
            avahi_client_new(avahi_simple_poll_get(poll.get()), AVAHI_CLIENT_NO_FAIL, noteClient, this, nullptr),
            avahi_client_free);
        while (client && !stop.stop_requested() && follow(*client))
            avahi_simple_poll_iterate(poll.get(), kWakeMilliseconds);
    }

private:
    /// Returns false when the connection is of no more use.
    bool follow(AvahiClient& client) {
        if (clientState_ == AVAHI_CLIENT_FAILURE || groupState_ == AVAHI_ENTRY_GROUP_FAILURE) return false;
        // Avahi leaves that state when the machine gets another name, and the services have to be added anew.
        if (clientState_ != AVAHI_CLIENT_S_RUNNING) return group_ == nullptr;
        if (group_ == nullptr) {
            const auto noteGroup = [](AvahiEntryGroup*, AvahiEntryGroupState state, void* self) {
                static_cast<AvahiConnection*>(self)->groupState_ = state;
            };
            group_ = avahi_entry_group_new(&client, noteGroup, this);
            return group_ != nullptr && publish();
        }
        if (groupState_ == AVAHI_ENTRY_GROUP_ESTABLISHED && std::exchange(saidName_, name_) != name_)
            log_.info("OSC: other programs find this show as '" + name_ + "'");
        if (groupState_ != AVAHI_ENTRY_GROUP_COLLISION) return true;
        takeNextName();
        return publish();
    }

    bool publish() {
        constexpr int kMostNames = 16;
        for (int tries = 0; tries < kMostNames; ++tries) {
            const int error = addServices();
            if (error != AVAHI_ERR_COLLISION) return error == AVAHI_OK && avahi_entry_group_commit(group_) == AVAHI_OK;
            takeNextName();
        }
        return false;
    }

    int addServices() {
        for (const Advertiser::Service& service : services_) {
            // The ports are open for IPv4 alone.
            const int error =
                avahi_entry_group_add_service_strlst(group_, AVAHI_IF_UNSPEC, AVAHI_PROTO_INET, {}, name_.c_str(),
                                                     service.type.c_str(), nullptr, nullptr, service.port, nullptr);
            if (error != AVAHI_OK) return error;
        }
        return AVAHI_OK;
    }

    void takeNextName() {
        const std::unique_ptr<char, decltype(&avahi_free)> next(avahi_alternative_service_name(name_.c_str()),
                                                                avahi_free);
        if (next) name_ = next.get();
        avahi_entry_group_reset(group_);
        groupState_ = AVAHI_ENTRY_GROUP_UNCOMMITED;
    }

    static constexpr std::size_t kLongestMachineName = 40;  ///< A service's name has 63 bytes at most.

    const std::vector<Advertiser::Service>& services_;
    Log& log_;
    std::string name_ = "portalvj on " + machineName().substr(0, kLongestMachineName);
    std::string saidName_;
    AvahiClientState clientState_ = AVAHI_CLIENT_CONNECTING;
    AvahiEntryGroup* group_ = nullptr;  ///< The client owns it.
    AvahiEntryGroupState groupState_ = AVAHI_ENTRY_GROUP_UNCOMMITED;
};

}  // namespace

Advertiser::Advertiser(std::vector<Service> services, Log& log)
    : thread_([all = std::move(services), &log](const std::stop_token& stop) {
          constexpr double kSecondsBetweenTries = 2;
          setThreadName("portalvj-avahi");
          while (!stop.stop_requested()) {
              AvahiConnection(all, log).run(stop);
              sleepUnlessStopped(kSecondsBetweenTries, stop);
          }
      }) {}

}  // namespace pvj

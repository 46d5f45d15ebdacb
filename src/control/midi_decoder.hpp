#pragma once

#include <map>

#include "control/binding.hpp"

namespace pvj {

/// Joins the two halves of a 14-bit value, in either order. A half waits a moment for its partner, so that a new high
/// byte never goes out with the old low one.
class BytePair {
public:
    static constexpr double kWaitSeconds = 0.025;

    /// The values that this byte completes, 0 to 16383.
    std::vector<int> take(bool isHigh, int byte, double time);
    /// The value of a half that has waited in vain. Asked at `time` infinity, of any half that waits.
    std::optional<int> expire(double time);
    int nudge(int steps);

private:
    struct Half {
        bool isHigh;
        int byte;
        double time;
    };
    int settle(const Half& half);

    std::optional<Half> waiting_;
    std::optional<int> value_;
    bool sendsLoneLowBytes_ = false;
};

/// MIDI messages to gestures. Controllers 0 to 63 come out both alone and as pairs, and the bindings choose.
class MidiDecoder {
public:
    std::vector<Gesture> decode(const MidiEvent& event);
    /// Once a frame.
    std::vector<Gesture> expire(double time);
    void forget(PortId port);

private:
    struct Channel {
        std::map<int, BytePair> pairs;
        BytePair data;
        int nrpnHigh = 127, nrpnLow = 127;
        bool isRpn = false;
        bool hasSelection() const { return nrpnHigh != 127 || nrpnLow != 127; }
        int nrpn() const { return nrpnHigh * 128 + nrpnLow; }
    };

    static bool decodeNrpn(Channel& channel, const Gesture& cc, std::vector<Gesture>& gestures);

    std::map<std::pair<PortId, int>, Channel> channels_;
};

}  // namespace pvj

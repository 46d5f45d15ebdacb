#pragma once

#include <memory>
#include <string>
#include <vector>

namespace pvj {

inline constexpr std::string_view kMidiClientName = "portalvj";

/// ALSA's sequencer or a JACK server, asked directly for what RtMidi cannot tell: whether it is there, without a
/// flood of messages, and which ports have come and gone.
class MidiSystem {
public:
    enum class Api { Alsa, Jack };

    struct Port {
        std::string name;      ///< "client:port", the same wherever the device is plugged in.
        std::string identity;  ///< Differs between two units of one name, and after a replug.
        std::string rtMidiName;
    };

    /// Null when that system is not running.
    static std::unique_ptr<MidiSystem> connect(Api api);
    virtual ~MidiSystem() = default;

    virtual bool alive() const = 0;
    /// Other programs' and devices' outputs: no loop-backs, and none that is already wired to portalvj:in.
    virtual std::vector<Port> sources() = 0;
    /// RtMidi's name for the input of the same device; empty when it has none.
    virtual std::string replyPortOf(const Port& source) const = 0;
};

/// JACK calls the second client of one name "name-01".
std::string withoutJackNumber(const std::string& client);
/// Whether that is one of ALSA's devices, which JACK shows again.
bool isBridgedFromAlsa(const std::string& jackPort);

}  // namespace pvj

#pragma once

#include <map>

#include "base/shared.hpp"
#include "control/response.hpp"

namespace pvj {

/// Connects gestures to bindings: which mapping applies to which port, and which file wins a source.
class Patchbay {
public:
    /// One binding on one port. OSC and the keyboard are port 0.
    struct Patch {
        const Binding* binding = nullptr;
        std::size_t rank = 0;  ///< The index of its mapping. The learned one comes after all others.
        PortId port = 0;
        Response response;
    };

    /// `mappings` are in rising order of precedence, and `learned` outranks them all. Call `releaseAll` first.
    void setMappings(Shared<std::vector<Mapping>> mappings, Mapping learned);
    void connect(const MidiPortEvent& port);
    void disconnect(PortId port, const ControlContext& context);
    /// Returns whether any binding has this source.
    bool play(const Gesture& gesture, const ControlContext& context);
    void releaseAll(const ControlContext& context);

    void followSwap(const ShowParameters& show);

    /// Its `when` holds and no other file outranks it.
    bool isActive(const Patch& patch, const ShowParameters& show) const;
    bool isOutranked(const Patch& patch, const ShowParameters& show) const { return outranked(patch, show, nullptr); }
    /// Those that the control plays now, or would play with another shift or bank.
    std::vector<const Binding*> bindingsInForce(const ControlSource& control, const ShowParameters& show) const;
    const std::vector<Patch>& patches() const { return patches_; }
    const Shared<std::vector<Mapping>>& mappings() const { return mappings_; }
    const Mapping& learned() const { return learned_; }
    bool isLearned(const Patch& patch) const { return patch.rank == mappings_->size(); }
    const std::map<PortId, MidiPortEvent>& ports() const { return ports_; }
    bool applies(const Mapping& mapping, const MidiPortEvent& port) const;

private:
    using Slot = std::tuple<PortId, ControlKind, int, std::string>;

    void addPatches(const MidiPortEvent* port);
    void index();
    const std::vector<std::size_t>& at(const Slot& slot) const;
    bool outranked(const Patch& patch, const ShowParameters& show, const Gesture* gesture) const;

    Shared<std::vector<Mapping>> mappings_;
    Mapping learned_;
    std::map<PortId, MidiPortEvent> ports_;
    std::vector<Patch> patches_;
    std::map<Slot, std::vector<std::size_t>> bySource_;
    std::vector<std::size_t> none_;
};

}  // namespace pvj

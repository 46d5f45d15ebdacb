#pragma once

#include "base/named.hpp"
#include "base/text.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {

/// A performance that is playing a set with the layer `a` on the playlist `p`.
struct NightRig : PerformanceRig {
    explicit NightRig(const std::string& more = "")
        : PerformanceRig("playlists: {p: {items: [p], fade: 0}}\nlayers: [{name: a, playlist: p}]\n" + more) {
        start();
        run();
    }
    void restart() {
        quit();
        start();
        run();
    }
    void edit(const ShowEdit& change) const { ask(request::Edit{change}); }
    void addOwnLayer() {
        ask(request::AddLayerOf{folder.path / "own.jpg"});
        run();
    }
    void editCue() const {
        send("/cue/on");
        send("/cue/controls");
    }
    void note(int number, int velocity) const {
        const MidiEvent event{1, {0x90, static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(velocity)}, now};
        performance().handle(InputEvent(event), now);
    }
    std::string sceneNames() const { return join(namesOf(show().set()->scenes), " "); }
    bool isUnsaved() const { return performance().view().hasUnsavedWork(); }
    std::string textOf(const std::string& name) const { return readFile(folder.path / name, 1U << 22U); }
};

}  // namespace pvj::test

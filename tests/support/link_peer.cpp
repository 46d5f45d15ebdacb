// A second Ableton Link peer. Each line on standard input is a tempo to set, or 0; the answer is "peers tempo beat".
#include <iostream>

#include "devices/link_session.hpp"

int main(int argc, char** argv) {
    pvj::LinkSession session({0, argc > 1 ? std::stod(argv[1]) : 120});
    for (double bpm = 0; std::cin >> bpm;) {
        if (bpm > 0) session.setTempo(bpm);
        const pvj::BeatReading reading = session.read();
        std::cout << std::fixed << session.peers() << ' ' << reading.bpm << ' ' << reading.beat.value_or(0)
                  << std::endl;
    }
}

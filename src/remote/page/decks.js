// The pictures of the two decks, the choice of which one this phone plays, and the mix between them.

import { all, enable, light, one, setText } from "./dom.js";

/** @typedef {import("./remote.js").Remote} Remote */

/** @param {Remote} remote */
export function connectDecks(remote) {
    for (const deck of /** @type {const} */ (["live", "cue"])) {
        remote.pictures.show(one(`#${deck} img`), deck);
        for (const button of all(`[data-deck=${deck}]`)) {
            remote.fingers.onTap(button, () => {
                if (deck === "cue" && !remote.number("/cue/on")) remote.set("/cue/on");
                remote.watch({ deck });
            });
            remote.on(["show"], ({ show }) => light(button, show.deck === deck));
        }
    }
    remote.watch({ moving: ["live"] });

    remote.fingers.onTap(one("#cue-switch"), () => {
        if (remote.number("/cue/on")) remote.connection.touch({ type: "closeCue" });
        else remote.set("/cue/on");
    });

    let hadCue = false;
    remote.on(["show"], ({ show }) => {
        // Otherwise the phone would turn to the cue by itself when somebody switches that on again.
        if (hadCue && !show.hasCue) remote.watch({ deck: "live" });
        hadCue = show.hasCue;
        remote.watch({ moving: show.hasCue ? ["live", "cue"] : ["live"] });
        document.title = `${show.set} · portalvj`;
        document.body.dataset.plays = show.deck;
        one("#cue").hidden = !show.hasCue;
        setText(one("#live .playing"), show.live);
        setText(one("#cue .playing"), show.cue);
        light(one("#cue-switch"), show.hasCue);
        enable(one("#mix-row"), show.hasCue);
        light(one("#go"), show.isMixing);
        one("#mix-fader").classList.toggle("rests-right", !show.mixRestsLeft);
        setText(one("#mix-fader .name"), show.mixRestsLeft ? "cue in →" : "← cue in");
    });
    remote.on(["values"], () => {
        const atZero = remote.number("/master/level") === 0 ? "level at 0" : "";
        const frozen = remote.number("/master/freeze") ? "frozen" : "";
        setText(one("#wall-state"), remote.number("/master/blackout") ? "blacked out" : atZero || frozen);
    });
}

// The lights on the Tap button. The show's state comes too seldom to be on the beat, so the page counts on from it.

import { make, one, setText } from "./dom.js";

/** @typedef {import("./messages.js").Beat} Beat */

const MOST_LIGHTS = 8;
/** A state that is a little behind our own count must not put the light back. */
const LATE_BEATS = 0.3;

export class BeatLights {
    /** @param {import("./remote.js").Remote} remote */
    constructor(remote) {
        this.lights = one("#beat-lights");
        this.litBeat = 0;
        this.timer = 0;
        remote.on(["beat"], ({ beat }) => this.follow(beat));
    }

    /** @param {Beat} beat */
    follow(beat) {
        setText(one("#bpm"), beat.bpm.toFixed(1));
        const count = Math.min(Math.max(Math.ceil(beat.perBar), 1), MOST_LIGHTS);
        if (this.lights.children.length !== count) {
            this.lights.replaceChildren(...Array.from({ length: count }, () => make("i", "")));
        }
        const whole = Math.floor(beat.count);
        const isJustBehind = this.litBeat === whole + 1 && whole + 1 - beat.count < LATE_BEATS;
        if (!isJustBehind) this.show(whole, beat.perBar);
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.show(whole + 1, beat.perBar), ((whole + 1 - beat.count) * 60000) / beat.bpm);
    }

    /**
     * @param {number} beat
     * @param {number} perBar
     */
    show(beat, perBar) {
        this.litBeat = beat;
        const place = Math.floor(((beat % perBar) + perBar) % perBar);
        Array.from(this.lights.children).forEach((lamp, index) => lamp.classList.toggle("lit", index === place));
    }
}

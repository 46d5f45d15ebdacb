// Faders and the XY pad. Both move by as far as the finger does, from where they are, so a touch never makes a jump.

import { clamp, make, one, setText } from "./dom.js";

/** @typedef {import("./remote.js").Remote} Remote */

/** A finger moves a fader only once it has gone this far sideways, and further than it has gone up or down. */
const ENGAGE_PIXELS = 6;
/** The show's answer takes a moment, so for this long a control stays where the finger left it. */
const SETTLE_MILLISECONDS = 400;

/** One number, as a finger holds it or else as the show has it. */
class HeldValue {
    /**
     * @param {Remote} remote
     * @param {string} address
     * @param {() => void} redraw
     */
    constructor(remote, address, redraw) {
        this.remote = remote;
        this.address = address;
        this.redraw = redraw;
        /** @type {number | null} */
        this.ofFinger = null;
        this.deck = remote.deck();
        this.timer = 0;
    }

    /** @returns {number} */
    get() {
        const isOfThisDeck = this.deck === this.remote.deck();
        return this.ofFinger !== null && isOfThisDeck ? this.ofFinger : this.remote.number(this.address);
    }

    /** @returns {number} The value from which the finger starts. */
    take() {
        clearTimeout(this.timer);
        const start = this.get();
        if (this.deck !== this.remote.deck()) this.ofFinger = null;
        this.deck = this.remote.deck();
        return start;
    }

    /**
     * A finger that landed in one deck never moves the other, or a value meant for the cue would jump on the wall.
     * @param {number} value
     */
    moveTo(value) {
        if (value === this.ofFinger || this.deck !== this.remote.deck()) return;
        this.ofFinger = value;
        this.remote.set(this.address, value);
        this.redraw();
    }

    letGo() {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => {
            this.ofFinger = null;
            this.redraw();
        }, SETTLE_MILLISECONDS);
    }
}

/** A fader from 0 to 1. */
export class Fader {
    /**
     * @param {Remote} remote
     * @param {HTMLElement} element
     * @param {string} address
     */
    constructor(remote, element, address) {
        this.element = element;
        this.value = new HeldValue(remote, address, () => this.draw());
        const name = make("span", "name");
        setText(name, element.textContent || "");
        element.replaceChildren(make("div", "fill"), name, make("span", "amount"));
        element.setAttribute("role", "slider");
        remote.fingers.follow(element, () => this.begin());
    }

    /** @param {string} name */
    setName(name) {
        setText(one(".name", this.element), name);
    }

    draw() {
        const value = this.value.get();
        this.element.style.setProperty("--value", String(value));
        this.element.setAttribute("aria-valuenow", String(Math.round(100 * value)));
        setText(one(".amount", this.element), String(Math.round(100 * value)));
    }

    /** @returns {import("./fingers.js").Gesture} */
    begin() {
        // A thumb that starts in the middle then reaches both ends well inside the screen.
        const travel = this.element.clientWidth * 0.8;
        const start = this.value.take();
        /** @type {number | null} */
        let engagedAt = null;
        let isScrolling = false;
        return {
            move: (right, down) => {
                if (engagedAt === null) {
                    isScrolling = isScrolling || Math.abs(down) > Math.max(Math.abs(right), ENGAGE_PIXELS);
                    if (isScrolling || Math.abs(right) < ENGAGE_PIXELS) return;
                    engagedAt = Math.sign(right) * ENGAGE_PIXELS;
                }
                // Past an end it stays there, even if the thumb rolls back a little as it lifts.
                this.value.moveTo(clamp(start + (right - engagedAt) / travel, 0, 1));
            },
            end: () => this.value.letGo(),
        };
    }
}

/** Two numbers from -1 to 1, with y upwards. */
export class XyPad {
    /**
     * @param {Remote} remote
     * @param {HTMLElement} element
     * @param {{x: string, y: string}} addresses
     */
    constructor(remote, element, addresses) {
        this.element = element;
        this.x = new HeldValue(remote, addresses.x, () => this.draw());
        this.y = new HeldValue(remote, addresses.y, () => this.draw());
        remote.fingers.follow(element, () => this.begin());
    }

    draw() {
        this.element.style.setProperty("--x", String((clamp(this.x.get(), -1, 1) + 1) / 2));
        this.element.style.setProperty("--y", String((1 - clamp(this.y.get(), -1, 1)) / 2));
    }

    /** @returns {import("./fingers.js").Gesture} */
    begin() {
        const start = { x: this.x.take(), y: this.y.take() };
        return {
            move: (right, down) => {
                this.x.moveTo(clamp(start.x + (2 * right) / this.element.clientWidth, -1, 1));
                this.y.moveTo(clamp(start.y - (2 * down) / this.element.clientHeight, -1, 1));
            },
            end: () => {
                this.x.letGo();
                this.y.letGo();
            },
        };
    }
}

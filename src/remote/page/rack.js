// The rack's buttons. Each is on while it is held. With Latch lit, a press switches it on until the next press.

import { light, make, one, setText, showList } from "./dom.js";

/** @typedef {import("./remote.js").Remote} Remote */
/** @typedef {import("./messages.js").RackEffect} RackEffect */

export class Rack {
    /** @param {Remote} remote */
    constructor(remote) {
        this.remote = remote;
        this.latches = false;
        remote.fingers.onTap(one("#latch"), () => {
            this.latches = !this.latches;
            light(one("#latch"), this.latches);
        });
        remote.on(["rack"], ({ rack }) => {
            showList(one("#rack"), rack, (effect) => this.makeButton(effect.id), (button, effect) => {
                setText(button, effect.name);
                light(button, effect.isHeld || effect.isLatched);
                button.classList.toggle("latched", effect.isLatched);
            });
        });
    }

    /**
     * @param {string} prefix Of the effect's addresses.
     * @returns {HTMLElement}
     */
    makeButton(prefix) {
        const button = make("button", "warm");
        const address = prefix + "hold";
        let fingersOnIt = 0;
        this.remote.fingers.follow(button, () => {
            const isLatched = button.classList.contains("latched");
            if (this.latches || isLatched) {
                this.remote.set(prefix + "latch", isLatched ? 0 : 1);
                return {};
            }
            if (++fingersOnIt === 1) this.remote.connection.touch({ type: "hold", address, isDown: true });
            return {
                end: () => {
                    if (--fingersOnIt === 0) this.remote.connection.send({ type: "hold", address, isDown: false });
                },
            };
        });
        return button;
    }
}

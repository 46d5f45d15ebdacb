// What both pages have: the connection, the show's state, its pictures, the fingers, and the lines that say how things
// stand. A control lights only when the show says so, which keeps all phones and the panel in agreement.

import { Connection } from "./connection.js";
import { all, one, setText } from "./dom.js";
import { Fingers } from "./fingers.js";
import { Pictures } from "./pictures.js";

/** @typedef {import("./messages.js").State} State */
/** @typedef {import("./messages.js").Watch} Watch */
/** @typedef {import("./connection.js").Status} Status */

/** @type {Record<Status, [string, string]>} */
const STATUS_WORDS = {
    connected: ["", ""],
    connecting: ["Connecting", ""],
    cutOff: ["Cut off", "Nothing that you touch reaches the show. This page comes back by itself."],
    noKey: ["Scan the code", "In portalvj's panel, press Phone."],
    wrongKey: ["Scan the code again", "The show has a new key."],
    full: ["Too many phones", "This one joins as soon as another leaves."],
};
const NOTICE_MILLISECONDS = 3000;

export class Remote {
    constructor() {
        /** @type {Partial<State>} */
        this.state = {};
        /** @type {Watch} */
        this.watched = { deck: "live", moving: [], firstClip: null, showsOutputs: false };
        /** @type {{sections: string[], show: () => void}[]} */
        this.listeners = [];
        this.noticeTimer = 0;
        this.fingers = new Fingers();
        /** @type {Connection} */
        this.connection = new Connection({
            onStatus: (status) => this.showStatus(status),
            onStart: () => this.startAnew(),
            onMessage: (message) => this.take(message),
            onPicture: (name, jpeg) => this.pictures.take(name, jpeg),
        });
        this.pictures = new Pictures(this.connection);
    }

    start() {
        this.connection.start();
    }

    /**
     * Calls `show` whenever one of those sections has changed, once all of them are there.
     * @template {keyof State} Section
     * @param {Section[]} sections
     * @param {(state: Pick<State, Section>) => void} show
     */
    on(sections, show) {
        this.listeners.push({ sections, show: () => show(/** @type {State} */ (this.state)) });
    }

    /** @param {Partial<Watch>} change */
    watch(change) {
        const watched = { ...this.watched, ...change };
        if (JSON.stringify(watched) === JSON.stringify(this.watched)) return;
        this.watched = watched;
        this.connection.send({ type: "watch", ...watched });
    }

    /**
     * The deck that the page shows, which is the one that a touch must go to.
     * @returns {import("./messages.js").Deck}
     */
    deck() {
        return this.state.show ? this.state.show.deck : "live";
    }

    /**
     * @param {string} address
     * @returns {number}
     */
    number(address) {
        return this.state.values ? Number(this.state.values[address]) : 0;
    }

    /**
     * @param {string} address
     * @param {number | string} [value]
     */
    set(address, value = 1) {
        this.connection.touch({ type: "set", deck: this.deck(), address, value });
    }

    /** @param {string} words */
    notify(words) {
        setText(one("#notice"), words);
        clearTimeout(this.noticeTimer);
        this.noticeTimer = setTimeout(() => setText(one("#notice"), ""), NOTICE_MILLISECONDS);
    }

    startAnew() {
        this.pictures.forget();
        this.connection.send({ type: "watch", ...this.watched });
        // Links to the other page take the key along.
        for (const link of all("a")) /** @type {HTMLAnchorElement} */ (link).hash = location.hash;
    }

    /** @param {Status} status */
    showStatus(status) {
        if (status !== "connected") this.fingers.cancelAll();
        document.body.dataset.status = status;
        setText(one("#status h1"), STATUS_WORDS[status][0]);
        setText(one("#status p"), STATUS_WORDS[status][1]);
    }

    /** @param {import("./messages.js").FromShow} message */
    take(message) {
        if (message.notice) this.notify(message.notice);
        const changed = message.state;
        if (!changed) return;
        Object.assign(this.state, changed);
        for (const { sections, show } of this.listeners) {
            if (sections.some((name) => name in changed) && sections.every((name) => name in this.state)) show();
        }
        this.pictures.askForMissing();
    }
}

// Puts the show's pictures into the page's `img` elements, and asks for the thumbnails of those that are in view.

import { all } from "./dom.js";

/** @typedef {import("./connection.js").Connection} Connection */

const MOST_KEPT = 600;
const MOST_WANTED = 64;

export class Pictures {
    /** @param {Connection} connection */
    constructor(connection) {
        this.connection = connection;
        /**
         * Object URLs by the picture's name, the oldest first. Empty for one that the show cannot make.
         * @type {Map<string, string>}
         */
        this.urls = new Map();
        /** @type {Set<HTMLElement>} */
        this.inView = new Set();
        this.observer = new IntersectionObserver((entries) => this.noteInView(entries));
        this.wanted = "";
    }

    /** After a restart of the show, the same names stand for other pictures. */
    forget() {
        for (const url of this.urls.values()) URL.revokeObjectURL(url);
        this.urls.clear();
        this.wanted = "";
    }

    /**
     * The image keeps what it shows until the new picture has come, or is known to be none.
     * @param {HTMLElement} image
     * @param {string} name
     */
    show(image, name) {
        image.dataset.picture = name;
        const url = name ? this.urls.get(name) : "";
        if (url === "") image.removeAttribute("src");
        if (url && image.getAttribute("src") !== url) image.setAttribute("src", url);
    }

    /**
     * @param {HTMLElement} image
     * @param {string} name
     */
    showThumbnail(image, name) {
        this.show(image, name);
        this.observer.observe(image);
    }

    /**
     * @param {string} name
     * @param {Blob} jpeg
     */
    take(name, jpeg) {
        this.drop(name);
        this.urls.set(name, jpeg.size > 0 ? URL.createObjectURL(jpeg) : "");
        if (this.urls.size > MOST_KEPT) this.drop(this.urls.keys().next().value);
        for (const image of all(`img[data-picture="${CSS.escape(name)}"]`)) this.show(image, name);
    }

    /** @param {string} name */
    drop(name) {
        const url = this.urls.get(name);
        // An image may still be loading it.
        if (url) setTimeout(() => URL.revokeObjectURL(url), 1000);
        this.urls.delete(name);
    }

    /** @param {IntersectionObserverEntry[]} entries */
    noteInView(entries) {
        for (const entry of entries) {
            const image = /** @type {HTMLElement} */ (entry.target);
            if (entry.isIntersecting) this.inView.add(image);
            else this.inView.delete(image);
            if (!image.isConnected) this.observer.unobserve(image);
        }
        this.askForMissing();
    }

    /** After the page has changed. */
    askForMissing() {
        const names = Array.from(this.inView, (image) => image.dataset.picture || "");
        const missing = Array.from(new Set(names)).filter((name) => name && !this.urls.has(name));
        const pictures = missing.slice(0, MOST_WANTED);
        const asked = new Set(this.wanted.split(" "));
        if (pictures.every((name) => asked.has(name))) return;
        this.wanted = pictures.join(" ");
        this.connection.send({ type: "want", pictures });
    }
}

// The WebSocket to the show. A phone's socket can die without any event, so the page goes by silence: the show speaks
// five times a second, and the page answers. Nothing is ever kept to be sent later.

/** @typedef {import("./messages.js").FromShow} FromShow */
/** @typedef {import("./messages.js").ToShow} ToShow */
/** @typedef {"connecting" | "connected" | "cutOff" | "noKey" | "wrongKey" | "full"} Status */

/**
 * @typedef {object} Listener
 * @property {(status: Status) => void} onStatus
 * @property {() => void} onStart A new connection has been let in, and the show knows nothing of the page yet.
 * @property {(message: FromShow) => void} onMessage
 * @property {(name: string, jpeg: Blob) => void} onPicture
 */

const CHECK_MILLISECONDS = 100;
const ANSWER_MILLISECONDS = 120;
const CUT_OFF_MILLISECONDS = 900;
const GIVE_UP_MILLISECONDS = 2500;
const RETRY_MILLISECONDS = 500;

export class Connection {
    /** @param {Listener} listener */
    constructor(listener) {
        this.listener = listener;
        /** @type {WebSocket | null} */
        this.socket = null;
        /** @type {Status} */
        this.status = "connecting";
        this.isLetIn = false;
        /** The show's time in its newest message. */
        this.seen = 0;
        this.heardAt = 0;
        this.sentAt = 0;
        this.retryAt = 0;
    }

    start() {
        document.addEventListener("visibilitychange", () => this.check());
        window.addEventListener("pagehide", () => this.close());
        // Scanning a new code may only change the fragment of a page that is open.
        window.addEventListener("hashchange", () => {
            this.close();
            this.setStatus("connecting");
        });
        setInterval(() => this.check(), CHECK_MILLISECONDS);
        this.listener.onStatus(this.status);
        this.check();
    }

    /**
     * A touch is dropped while the page is cut off.
     * @param {ToShow} message
     */
    touch(message) {
        if (this.status === "connected") this.send(message);
    }

    /**
     * For what is right however late it arrives.
     * @param {ToShow} message
     */
    send(message) {
        if (!this.socket || this.socket.readyState !== WebSocket.OPEN) return;
        if (!this.isLetIn && message.type !== "hello") return;
        this.sentAt = performance.now();
        this.socket.send(JSON.stringify({ ...message, seen: this.seen }));
    }

    /** @param {Status} status */
    setStatus(status) {
        if (status === this.status) return;
        this.status = status;
        this.listener.onStatus(status);
    }

    check() {
        const now = performance.now();
        const key = new URLSearchParams(location.hash.slice(1)).get("key");
        if (!key) return this.setStatus("noKey");
        if (document.hidden || now - this.heardAt > GIVE_UP_MILLISECONDS) this.close();
        if (this.status === "connected" && now - this.heardAt > CUT_OFF_MILLISECONDS) this.setStatus("cutOff");
        if (!this.socket && !document.hidden && this.status !== "wrongKey" && now >= this.retryAt) this.open(key);
    }

    /** @param {string} key */
    open(key) {
        const socket = new WebSocket(`ws://${location.host}/remote/socket`);
        this.socket = socket;
        this.heardAt = performance.now();
        socket.binaryType = "arraybuffer";
        socket.onopen = () => this.send({ type: "hello", key });
        socket.onclose = () => this.close();
        socket.onmessage = (event) => this.take(event.data);
    }

    close() {
        if (!this.socket) return;
        this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
        this.socket.close();
        this.socket = null;
        this.isLetIn = false;
        this.retryAt = performance.now() + RETRY_MILLISECONDS;
        if (this.status === "connected" || this.status === "connecting") this.setStatus("cutOff");
    }

    /** @param {string | ArrayBuffer} data */
    take(data) {
        this.heardAt = performance.now();
        if (typeof data !== "string") return this.takePicture(new Uint8Array(data));
        /** @type {FromShow} */
        const message = JSON.parse(data);
        if (message.refused) {
            this.setStatus(message.refused === "key" ? "wrongKey" : "full");
            return this.close();
        }
        this.seen = message.time || 0;
        if (!this.isLetIn) {
            this.isLetIn = true;
            this.listener.onStart();
        }
        this.setStatus("connected");
        if (this.heardAt - this.sentAt > ANSWER_MILLISECONDS) this.send({ type: "alive" });
        this.listener.onMessage(message);
    }

    /** @param {Uint8Array} bytes */
    takePicture(bytes) {
        const endOfName = bytes.indexOf(0);
        const name = new TextDecoder().decode(bytes.subarray(0, endOfName));
        this.send({ type: "got", picture: name });
        this.listener.onPicture(name, new Blob([bytes.subarray(endOfName + 1)], { type: "image/jpeg" }));
    }
}

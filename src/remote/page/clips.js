// The act's pictures and clips, a page at a time. The show keeps the page that is in view ready to launch.

import { enable, light, one, setText } from "./dom.js";
import { showPads } from "./pads.js";

/** @typedef {import("./remote.js").Remote} Remote */

export class Clips {
    /** @param {Remote} remote */
    constructor(remote) {
        this.remote = remote;
        this.first = 0;
        this.isInView = false;
        this.launchesFull = false;

        remote.fingers.onTap(one("#full-screen"), () => {
            this.launchesFull = !this.launchesFull;
            light(one("#full-screen"), this.launchesFull);
        });
        remote.fingers.onTap(one("#earlier-clips"), () => this.turn(-1));
        remote.fingers.onTap(one("#later-clips"), () => this.turn(1));
        remote.on(["show"], ({ show }) => light(one("#stop-clip"), show.hasFullClip));
        remote.on(["clips"], ({ clips }) => this.show(clips));
    }

    /** @param {boolean} isInView */
    setInView(isInView) {
        this.isInView = isInView;
        this.remote.watch({ firstClip: isInView ? this.first : null });
    }

    /** @param {number} pages */
    turn(pages) {
        const page = this.remote.state.clips;
        if (!page) return;
        this.first = Math.max(page.first + pages * page.perPage, 0);
        this.setInView(true);
        one("#clips").scrollTop = 0;
    }

    /** @param {import("./messages.js").ClipPage} page */
    show(page) {
        // An act with fewer clips has no such page, and the show has gone back to the first.
        if (this.first >= page.count) {
            this.first = 0;
            this.setInView(this.isInView);
        }
        const last = page.first + page.pads.length;
        one("#clip-pages").hidden = page.count <= page.perPage;
        one("#clips-go-nowhere").hidden = page.followsAct || page.count === 0;
        setText(one("#clip-places"), `${page.first + 1} to ${last} of ${page.count}`);
        enable(one("#earlier-clips"), page.first > 0);
        enable(one("#later-clips"), last < page.count);
        showPads(this.remote, one("#clips"), page.pads, (picture) => {
            const deck = this.remote.deck();
            this.remote.connection.touch({ type: "clip", deck, picture, isFull: this.launchesFull });
        });
    }
}

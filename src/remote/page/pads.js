// Pads with a thumbnail and a name: acts, scenes, clips and titles.

import { make, one, setText, showList } from "./dom.js";

/** @typedef {import("./messages.js").Pad} Pad */
/** @typedef {import("./remote.js").Remote} Remote */

/**
 * @param {Remote} remote
 * @param {HTMLElement} container
 * @param {Pad[]} pads
 * @param {(id: string) => void} press
 */
export function showPads(remote, container, pads, press) {
    /** @type {(pad: Pad) => HTMLElement} */
    const create = (pad) => {
        const image = make("img", "");
        image.setAttribute("alt", "");
        const element = make("button", "pad", [image, make("span", "name"), make("span", "mark")]);
        remote.fingers.onTap(element, () => press(pad.id));
        return element;
    };
    showList(container, pads, create, (element, pad) => {
        element.dataset.mark = pad.mark;
        element.style.setProperty("--color", pad.color || "transparent");
        setText(one(".name", element), pad.name);
        setText(one(".mark", element), pad.mark);
        remote.pictures.showThumbnail(one("img", element), pad.picture);
    });
}

/**
 * The pads of acts, scenes and titles, whose ids are addresses.
 * @param {Remote} remote
 */
export function connectPads(remote) {
    for (const section of /** @type {const} */ (["acts", "scenes", "titles"])) {
        remote.on([section], (state) => showPads(remote, one(`#${section}`), state[section], (id) => remote.set(id)));
    }
    // A set with one act has nothing to choose.
    remote.on(["acts"], ({ acts }) => {
        one("#acts").hidden = acts.length < 2;
    });
}

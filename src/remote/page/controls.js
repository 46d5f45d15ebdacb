// Brings to life the controls that a page names in its markup. Each attribute holds an address:
// data-switch, data-trigger, data-beat (a trigger that acts as the finger lands), data-fader and data-choice.

import { all, light } from "./dom.js";
import { Fader } from "./faders.js";

/** @typedef {import("./remote.js").Remote} Remote */

/**
 * @param {string} kind
 * @param {(element: HTMLElement, address: string) => void} connect
 */
function forEachControl(kind, connect) {
    for (const element of all(`[data-${kind}]`)) connect(element, element.dataset[kind] || "");
}

/**
 * @param {Remote} remote
 * @param {HTMLSelectElement} menu
 * @param {string} address
 */
function connectChoice(remote, menu, address) {
    menu.addEventListener("change", () => remote.set(address, menu.value));
    remote.on(["choices"], ({ choices }) => menu.replaceChildren(...choices[address].map((name) => new Option(name))));
    remote.on(["choices", "values"], ({ values }) => {
        if (menu.value !== values[address]) menu.value = String(values[address]);
    });
}

/** @param {Remote} remote */
export function connectControls(remote) {
    forEachControl("switch", (button, address) => {
        remote.fingers.onTap(button, () => remote.set(address, remote.number(address) ? 0 : 1));
        remote.on(["values"], () => light(button, remote.number(address) !== 0));
    });
    forEachControl("trigger", (button, address) => remote.fingers.onTap(button, () => remote.set(address)));
    forEachControl("beat", (button, address) => remote.fingers.onPress(button, () => remote.set(address)));
    forEachControl("fader", (element, address) => {
        const fader = new Fader(remote, element, address);
        remote.on(["values"], () => fader.draw());
    });
    forEachControl("choice", (menu, address) => {
        connectChoice(remote, /** @type {HTMLSelectElement} */ (menu), address);
    });
}

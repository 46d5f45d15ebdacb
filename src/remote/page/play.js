// The page that plays the show.

import { BeatLights } from "./beat_lights.js";
import { Clips } from "./clips.js";
import { connectControls } from "./controls.js";
import { connectDecks } from "./decks.js";
import { all, enable, light, make, one, setText, showList } from "./dom.js";
import { Fader, XyPad } from "./faders.js";
import { connectPads } from "./pads.js";
import { Rack } from "./rack.js";
import { Remote } from "./remote.js";

/** @param {Remote} remote */
function connectTabs(remote) {
    const clips = new Clips(remote);
    /** @type {(tab: string) => void} */
    const turnTo = (tab) => {
        for (const button of all("[data-tab]")) light(button, button.dataset.tab === tab);
        for (const section of all("section")) section.classList.toggle("shown", section.id === `${tab}-tab`);
        clips.setInView(tab === "clips");
    };
    for (const button of all("[data-tab]")) remote.fingers.onTap(button, () => turnTo(button.dataset.tab || ""));
    turnTo("scenes");
    // A large screen always shows the macros and the rack, and has no tab for them.
    window.addEventListener("resize", () => {
        const button = one("[data-tab=play]");
        if (button.offsetParent === null && button.getAttribute("aria-pressed") === "true") turnTo("scenes");
    });
}

/** @param {Remote} remote */
function connectMacros(remote) {
    /** @type {Map<string, Fader>} */
    const faders = new Map();
    /** @type {(macro: {id: string}) => HTMLElement} */
    const create = (macro) => {
        const fader = new Fader(remote, make("div", "fader"), macro.id);
        faders.set(macro.id, fader);
        return fader.element;
    };
    remote.on(["macros"], ({ macros }) => {
        showList(one("#macros"), macros, create, (_, macro) => {
            const fader = faders.get(macro.id);
            if (fader) fader.setName(macro.name);
        });
    });
    remote.on(["macros", "values"], () => faders.forEach((fader) => fader.draw()));
}

/** @param {Remote} remote */
function connectPalettes(remote) {
    /** @type {(palette: {id: string}) => HTMLElement} */
    const create = (palette) => {
        const button = make("button", "palette", [make("i", ""), make("span", "name")]);
        setText(one(".name", button), palette.id);
        remote.fingers.onTap(button, () => remote.set("/palette/current", palette.id));
        return button;
    };
    remote.on(["palettes", "values"], ({ palettes, values }) => {
        const current = values["/palette/current"] || "none";
        showList(one("#palettes"), palettes, create, (button, { id, colors }) => {
            one("i", button).style.background = colors.length > 0 ? `linear-gradient(to right, ${colors.join()})` : "";
            light(button, id === current);
        });
    });
}

/** @param {Remote} remote */
function connectCamera(remote) {
    const pad = new XyPad(remote, one("#camera"), { x: "/camera/x", y: "/camera/y" });
    remote.on(["values"], () => pad.draw());
    remote.fingers.onTap(one("#centre"), () => {
        remote.set("/camera/x", 0);
        remote.set("/camera/y", 0);
    });
}

/** @param {Remote} remote */
function connectTypedTitle(remote) {
    const field = /** @type {HTMLInputElement} */ (one("#title-words"));
    one("#typed-title").addEventListener("submit", (event) => {
        event.preventDefault();
        remote.set("/title/text", field.value.trim());
        field.blur();
    });
    remote.on(["values"], ({ values }) => {
        field.placeholder = String(values["/title/text"]) || "Type a name";
    });
}

/** @param {Remote} remote */
function connectLamps(remote) {
    remote.on(["show"], ({ show }) => {
        enable(one("#vary"), show.varies);
        light(one("#hide-title"), show.hasTitle);
        one("#logo").hidden = !show.hasLogo;
        setText(one("#autopilot"), show.autopilotWaits ? "Autopilot waits" : "Autopilot");
    });
}

function main() {
    const remote = new Remote();
    connectControls(remote);
    connectDecks(remote);
    connectTabs(remote);
    connectPads(remote);
    connectMacros(remote);
    connectPalettes(remote);
    connectCamera(remote);
    connectTypedTitle(remote);
    connectLamps(remote);
    new Rack(remote);
    new BeatLights(remote);
    remote.start();
}

main();

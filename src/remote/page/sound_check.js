// The page for the sound-check: the corners and the mesh of each output, to drag or to nudge by the pixel.

import { connectControls } from "./controls.js";
import { all, enable, light, make, one, setText, showList } from "./dom.js";
import { Remote } from "./remote.js";
import { WarpStage } from "./warp_stage.js";

/** @typedef {import("./messages.js").Output} Output */
/** @typedef {import("./messages.js").Point} Point */
/** @typedef {import("./messages.js").WarpChange} WarpChange */

const MESH_SIZES = ["3x2", "3x3", "5x2", "5x3", "5x5", "9x3", "9x5", "9x9", "17x9"];
const FIRST_REPEAT_MILLISECONDS = 400;
const REPEAT_MILLISECONDS = 90;

class SoundCheck {
    /** @param {Remote} remote */
    constructor(remote) {
        this.remote = remote;
        this.outputName = "";
        /** @type {"corner" | "meshPoint"} */
        this.tool = "corner";
        this.chosen = 0;
        this.stepPixels = 1;
        /** All changes with one number are one step for Undo. */
        this.lastGesture = 0;
        this.meshMenu = /** @type {HTMLSelectElement} */ (one("#mesh-size"));
        this.stage = new WarpStage(remote, {
            onChoose: (index) => this.choose(index),
            beginDrag: () => {
                const gesture = ++this.lastGesture;
                return (index, to) => this.warp({ kind: this.tool, index, to }, gesture);
            },
        });
        this.connectTools();
        for (const arrow of all("[data-right]")) this.connectArrow(arrow);
        remote.on(["outputs", "show"], () => this.show());
        remote.watch({ showsOutputs: true });
    }

    connectTools() {
        const { fingers, connection, state } = this.remote;
        fingers.onTap(one("#corners-tool"), () => this.useTool("corner"));
        fingers.onTap(one("#mesh-tool"), () => this.useTool("meshPoint"));
        fingers.onTap(one("#next-handle"), () => this.choose(this.chosen + 1));
        fingers.onTap(one("#reset-corners"), () => this.warp({ kind: "resetCorners" }, ++this.lastGesture));
        fingers.onTap(one("#undo"), () => connection.touch({ type: "undoWarp" }));
        fingers.onTap(one("#test-card"), () => {
            connection.touch({ type: "testCard", isOn: !(state.show && state.show.testCard) });
        });
        fingers.onTap(one("#step"), () => {
            this.stepPixels = this.stepPixels === 1 ? 10 : 1;
            setText(one("#step"), `${this.stepPixels} px`);
        });
        this.meshMenu.addEventListener("change", () => {
            const [columns, rows] = this.meshMenu.value.split("x").map(Number);
            this.warp({ kind: "resizeMesh", columns, rows }, ++this.lastGesture);
        });
    }

    /**
     * An arrow nudges once, and again and again while it is held.
     * @param {HTMLElement} arrow
     */
    connectArrow(arrow) {
        this.remote.fingers.follow(arrow, () => {
            const gesture = ++this.lastGesture;
            let timer = 0;
            /** @type {(milliseconds: number) => void} */
            const nudgeAndWait = (milliseconds) => {
                const output = this.output();
                if (!output) return;
                const by = {
                    x: (Number(arrow.dataset.right) * this.stepPixels) / output.width,
                    y: (Number(arrow.dataset.down) * this.stepPixels) / output.height,
                };
                this.warp({ kind: this.tool, index: this.chosen, by }, gesture);
                timer = setTimeout(() => nudgeAndWait(REPEAT_MILLISECONDS), milliseconds);
            };
            nudgeAndWait(FIRST_REPEAT_MILLISECONDS);
            return { end: () => clearTimeout(timer) };
        });
    }

    /** @returns {Output | undefined} */
    output() {
        const outputs = this.remote.state.outputs || [];
        return outputs.find(({ id }) => id === this.outputName) || outputs[0];
    }

    /**
     * @param {WarpChange} change
     * @param {number} gesture
     */
    warp(change, gesture) {
        const output = this.output();
        if (output) this.remote.connection.touch({ type: "warp", output: output.id, change, gesture });
    }

    /** @param {"corner" | "meshPoint"} tool */
    useTool(tool) {
        this.tool = tool;
        this.choose(0);
    }

    /** @param {number} index */
    choose(index) {
        this.chosen = index;
        this.show();
    }

    /**
     * @param {Output[]} outputs
     * @param {Output} shown
     */
    showOutputButtons(outputs, shown) {
        /** @type {(output: Output) => HTMLElement} */
        const create = ({ id }) => {
            const button = make("button", "");
            setText(button, id);
            this.remote.fingers.onTap(button, () => {
                this.outputName = id;
                this.choose(0);
            });
            return button;
        };
        one("#outputs").hidden = outputs.length < 2;
        showList(one("#outputs"), outputs, create, (button, output) => light(button, output === shown));
    }

    /** @param {Output} output */
    showMeshSize({ columns, rows }) {
        const size = `${columns}x${rows}`;
        if (this.meshMenu.value === size) return;
        const sizes = columns === 0 || MESH_SIZES.includes(size) ? MESH_SIZES : [size, ...MESH_SIZES];
        this.meshMenu.replaceChildren(new Option("no mesh", "0x0"), ...sizes.map((each) => new Option(each)));
        this.meshMenu.value = size;
    }

    show() {
        const { outputs, show } = this.remote.state;
        const output = this.output();
        if (!outputs || !show || !output) return;
        const isCorners = this.tool === "corner";
        const points = isCorners ? output.corners : output.meshPoints;
        if (this.chosen >= points.length) this.chosen = 0;
        this.remote.watch({ moving: [output.picture] });
        this.remote.pictures.show(one("#output img"), output.picture);
        this.stage.show({ points, columns: output.columns, isCorners }, this.chosen, output.width / output.height);
        this.showOutputButtons(outputs, output);
        this.showMeshSize(output);
        light(one("#corners-tool"), isCorners);
        light(one("#mesh-tool"), !isCorners);
        light(one("#test-card"), show.testCard);
        enable(one("#undo"), show.canUndoWarp);
        enable(one("#arrows"), points.length > 0);
        one("#reset-corners").hidden = !isCorners;
        this.meshMenu.hidden = isCorners;

        /** @type {(place: Point) => string} */
        const inPixels = ({ x, y }) => `${Math.round(x * output.width)}, ${Math.round(y * output.height)}`;
        setText(one("#place"), points.length > 0 ? `at ${inPixels(points[this.chosen])}` : "Choose the mesh's size.");
    }
}

function main() {
    const remote = new Remote();
    connectControls(remote);
    new SoundCheck(remote);
    remote.start();
}

main();

// The page for the sound-check: the slices, crops, corners, meshes and masks of each output, to drag or to nudge.

import { connectControls } from "./controls.js";
import { all, enable, light, make, one, setText, showList } from "./dom.js";
import { Remote } from "./remote.js";
import { WarpStage } from "./warp_stage.js";

/** @typedef {import("./messages.js").HandleKind} HandleKind */
/** @typedef {import("./messages.js").Output} Output */
/** @typedef {import("./messages.js").Point} Point */
/** @typedef {import("./messages.js").Slice} Slice */
/** @typedef {import("./messages.js").WarpChange} WarpChange */

/** @type {[HandleKind, string][]} */
const TOOLS = [
    ["cropCorner", "#crop-tool"],
    ["corner", "#corners-tool"],
    ["meshPoint", "#mesh-tool"],
    ["maskPoint", "#masks-tool"],
];
const MESH_SIZES = ["3x2", "3x3", "5x2", "5x3", "5x5", "9x3", "9x5", "9x9", "17x9"];
const MOST_MASK_POINTS = 64;
const FIRST_REPEAT_MILLISECONDS = 400;
const REPEAT_MILLISECONDS = 90;

class SoundCheck {
    /** @param {Remote} remote */
    constructor(remote) {
        this.remote = remote;
        this.outputName = "";
        /** @type {HandleKind} */
        this.tool = "corner";
        /** The chosen slice and mask. One that was just added is past the end of its list, until the show answers. */
        this.wanted = { slice: 0, mask: 0 };
        /** @type {number | null} Null while the whole shape is chosen. */
        this.handle = 0;
        /** @type {Point[] | null} The points of a mask that is being drawn. */
        this.draft = null;
        this.stepPixels = 1;
        /** All changes with one number are one step for Undo. */
        this.lastGesture = 0;
        this.meshMenu = /** @type {HTMLSelectElement} */ (one("#mesh-size"));
        this.sliceMenu = /** @type {HTMLSelectElement} */ (one("#slices"));
        this.stage = new WarpStage(remote, {
            takesTap: (place) => this.addToDraft(place),
            onChoose: (part, handle) => this.choose(part, handle),
            beginDrag: (snapReach) => {
                const gesture = ++this.lastGesture;
                const handle = this.chosenHandle();
                return (to) => this.warp({ ...handle, to, snapReach }, gesture);
            },
        });
        this.connectTools();
        this.connectSliceButtons();
        this.connectMaskButtons();
        for (const arrow of all("[data-right]")) this.connectArrow(arrow);
        remote.on(["outputs", "show"], () => this.show());
        remote.watch({ showsOutputs: true });
    }

    connectTools() {
        const { fingers, connection, state } = this.remote;
        for (const [tool, button] of TOOLS) fingers.onTap(one(button), () => this.useTool(tool));
        fingers.onTap(one("#next-handle"), () => this.choose(this.part(), this.handle === null ? 0 : this.handle + 1));
        fingers.onTap(one("#undo"), () => connection.touch({ type: "undoWarp" }));
        fingers.onTap(one("#test-card"), () => {
            connection.touch({ type: "testCard", isOn: !(state.show && state.show.testCard) });
        });
        fingers.onTap(one("#step"), () => {
            this.stepPixels = this.stepPixels === 1 ? 10 : 1;
            setText(one("#step"), `${this.stepPixels} px`);
        });
    }

    connectSliceButtons() {
        const { fingers } = this.remote;
        fingers.onTap(one("#reset-corners"), () => this.warp({ kind: "resetCorners", part: this.part() }));
        fingers.onTap(one("#remove-slice"), () => this.warp({ kind: "removeSlice", part: this.part() }));
        fingers.onTap(one("#add-slice"), () => {
            this.warp({ kind: "addSlice" });
            this.choose(Infinity, null);
        });
        this.sliceMenu.addEventListener("change", () => this.choose(this.sliceMenu.selectedIndex, null));
        this.meshMenu.addEventListener("change", () => {
            const [columns, rows] = this.meshMenu.value.split("x").map(Number);
            this.warp({ kind: "resizeMesh", part: this.part(), columns, rows });
        });
    }

    connectMaskButtons() {
        const { fingers } = this.remote;
        fingers.onTap(one("#draw-mask"), () => {
            if (this.draft) this.warp({ kind: "addMask", points: this.draft });
            this.draft = this.draft ? null : [];
            this.choose(Infinity, null);
        });
        fingers.onTap(one("#remove-mask"), () => this.warp({ kind: "removeMask", part: this.part() }));
        fingers.onTap(one("#add-point"), () => {
            this.warp({ kind: "addMaskPoint", part: this.part(), index: this.handle || 0 });
        });
        fingers.onTap(one("#remove-point"), () => {
            this.warp({ kind: "removeMaskPoint", part: this.part(), index: this.handle || 0 });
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
                const { width, height } = this.pictureOf(output);
                const by = {
                    x: (Number(arrow.dataset.right) * this.stepPixels) / width,
                    y: (Number(arrow.dataset.down) * this.stepPixels) / height,
                };
                this.warp({ ...this.chosenHandle(), by }, gesture);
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
     * What the tool works on.
     * @param {Output} output
     * @returns {{name: string, width: number, height: number}}
     */
    pictureOf({ picture, width, height, canvasWidth, canvasHeight }) {
        if (this.tool === "cropCorner") return { name: "live", width: canvasWidth, height: canvasHeight };
        return { name: picture, width, height };
    }

    /** @returns {Point[][]} */
    shapes() {
        const output = this.output();
        if (!output) return [];
        if (this.tool === "maskPoint") return this.draft ? [...output.masks, this.draft] : output.masks;
        if (this.tool === "meshPoint") return output.slices.map(({ meshPoints }) => meshPoints);
        return output.slices.map(({ crop, corners }) => (this.tool === "corner" ? corners : crop));
    }

    /** @returns {number} The chosen shape. */
    part() {
        const wanted = this.tool === "maskPoint" ? this.wanted.mask : this.wanted.slice;
        return Math.max(Math.min(wanted, this.shapes().length - 1), 0);
    }

    /** @returns {{kind: HandleKind, part: number, index: number, movesAll: boolean}} */
    chosenHandle() {
        return { kind: this.tool, part: this.part(), index: this.handle || 0, movesAll: this.handle === null };
    }

    /**
     * @param {WarpChange} change
     * @param {number} gesture
     */
    warp(change, gesture = ++this.lastGesture) {
        const output = this.output();
        if (output) this.remote.connection.touch({ type: "warp", output: output.id, change, gesture });
    }

    /**
     * @param {Point} place
     * @returns {boolean} Whether a mask is being drawn.
     */
    addToDraft(place) {
        if (!this.draft) return false;
        if (this.draft.length < MOST_MASK_POINTS) this.draft.push(place);
        this.show();
        return true;
    }

    /** @param {HandleKind} tool */
    useTool(tool) {
        this.tool = tool;
        this.draft = null;
        this.choose(this.part(), 0);
    }

    /**
     * @param {number} part
     * @param {number | null} handle
     */
    choose(part, handle) {
        this.wanted[this.tool === "maskPoint" ? "mask" : "slice"] = part;
        this.handle = handle;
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
                this.draft = null;
                this.choose(0, 0);
            });
            return button;
        };
        one("#outputs").hidden = outputs.length < 2;
        showList(one("#outputs"), outputs, create, (button, output) => light(button, output === shown));
    }

    /** @param {Slice} slice */
    showMeshSize({ columns, rows }) {
        const size = `${columns}x${rows}`;
        if (this.meshMenu.value === size) return;
        const sizes = columns === 0 || MESH_SIZES.includes(size) ? MESH_SIZES : [size, ...MESH_SIZES];
        this.meshMenu.replaceChildren(new Option("no mesh", "0x0"), ...sizes.map((each) => new Option(each)));
        this.meshMenu.value = size;
    }

    /** @param {Slice[]} slices */
    showSliceButtons(slices) {
        const hasSlices = slices[0].name !== "";
        const options = slices.map(({ name }) => ({ id: name }));
        showList(this.sliceMenu, options, () => new Option(), (option, { id }) => setText(option, `Slice ${id}`));
        if (this.sliceMenu.selectedIndex !== this.part()) this.sliceMenu.selectedIndex = this.part();
        this.sliceMenu.hidden = !hasSlices;
        one("#remove-slice").hidden = !hasSlices;
        one("#reset-corners").hidden = this.tool !== "corner";
        this.meshMenu.hidden = this.tool !== "meshPoint";
        this.showMeshSize(slices[this.part()]);
    }

    /** @param {Point[][]} masks */
    showMaskButtons(masks) {
        const canEdit = masks.length > 0 && !this.draft;
        light(one("#draw-mask"), this.draft !== null);
        setText(one("#draw-mask"), this.draft ? "Done" : "Draw");
        enable(one("#remove-mask"), canEdit);
        enable(one("#add-point"), canEdit);
        enable(one("#remove-point"), canEdit && this.handle !== null);
    }

    /**
     * @param {Point[]} points
     * @param {{width: number, height: number}} picture
     * @returns {string}
     */
    placeText(points, { width, height }) {
        if (this.draft) return "Tap round what must stay dark.";
        if (points.length === 0) return this.tool === "meshPoint" ? "Choose the mesh's size." : "Draw a mask.";
        const { x, y } = points[this.handle || 0];
        return `at ${Math.round(x * width)}, ${Math.round(y * height)}`;
    }

    show() {
        const { outputs, show } = this.remote.state;
        const output = this.output();
        if (!outputs || !show || !output) return;
        const isMasks = this.tool === "maskPoint";
        const isCorners = this.tool === "corner";
        const shapes = this.shapes();
        const part = this.part();
        const points = shapes[part] || [];
        // A stray drag must not throw a pinned projector off its screen.
        const movesAsWhole = this.tool !== "meshPoint" && (!isCorners || output.slices[0].name !== "");
        if (this.handle !== null && this.handle >= points.length) this.handle = 0;
        if (this.handle === null && this.tool === "meshPoint") this.handle = 0;
        const picture = this.pictureOf(output);
        this.remote.watch({ moving: [picture.name] });
        this.remote.pictures.show(one("#output img"), picture.name);
        const columns = this.tool === "meshPoint" ? output.slices[part].columns : 0;
        const aspect = picture.width / picture.height;
        this.stage.show({ shapes, part, handle: this.handle, columns, isCorners, movesAsWhole, aspect });

        this.showOutputButtons(outputs, output);
        for (const [tool, button] of TOOLS) light(one(button), tool === this.tool);
        one("#slice-buttons").hidden = isMasks;
        one("#mask-buttons").hidden = !isMasks;
        if (isMasks) this.showMaskButtons(output.masks);
        if (!isMasks) this.showSliceButtons(output.slices);
        light(one("#test-card"), show.testCard);
        enable(one("#undo"), show.canUndoWarp);
        enable(one("#arrows"), points.length > 0 && !this.draft);
        setText(one("#place"), this.placeText(points, picture));
    }
}

function main() {
    const remote = new Remote();
    connectControls(remote);
    new SoundCheck(remote);
    remote.start();
}

main();

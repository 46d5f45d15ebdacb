// The picture of an output or of the canvas, with shapes drawn over it. The chosen shape has handles to drag.

import { clamp, make, one, showList } from "./dom.js";

/** @typedef {import("./messages.js").Point} Point */
/** @typedef {import("./remote.js").Remote} Remote */

/**
 * @typedef {object} Scene
 * @property {Point[][]} shapes
 * @property {number} part The chosen shape.
 * @property {number | null} handle Of that shape. Null while the whole shape is chosen.
 * @property {number} columns Of a mesh, whose handles stand in rows. 0 for outlines.
 * @property {boolean} isCorners
 * @property {boolean} movesAsWhole
 * @property {number} aspect
 */

/**
 * @typedef {object} StageListener
 * @property {(place: Point) => boolean} takesTap Returns true if a touch there is no drag.
 * @property {(part: number, handle: number | null) => void} onChoose
 * @property {(snapReach: number) => (place: Point) => void} beginDrag Returns what takes that drag's places.
 */

/** A finger takes the nearest handle within so many pixels. */
const REACH_PIXELS = 56;
/** A finger that moves less only chooses its handle. */
const STILL_PIXELS = 5;
const SNAP_PIXELS = 6;

/**
 * @param {Point[]} points
 * @param {number} columns
 * @returns {string} The lines between neighbours, as an SVG path.
 */
function linesOf(points, columns) {
    /** @type {(from: Point, to: Point) => string} */
    const line = (from, to) => `M${from.x} ${from.y}L${to.x} ${to.y}`;
    return points.map((point, index) => {
        if (columns === 0) return line(point, points[(index + 1) % points.length]);
        const right = (index + 1) % columns > 0 ? line(point, points[index + 1]) : "";
        return right + (index + columns < points.length ? line(point, points[index + columns]) : "");
    }).join("");
}

/**
 * A place is inside if a ray from it crosses the outline an odd number of times.
 * @param {Point[]} outline
 * @param {Point} place
 * @returns {boolean}
 */
function isInside(outline, { x, y }) {
    const crossings = outline.filter((from, index) => {
        const to = outline[(index + 1) % outline.length];
        return from.y > y !== to.y > y && x < from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
    });
    return crossings.length % 2 === 1;
}

/**
 * A handle far outside is drawn at the edge, where it can be taken.
 * @param {Point} point
 * @returns {Point}
 */
function withinReach({ x, y }) {
    return { x: clamp(x, -0.05, 1.05), y: clamp(y, -0.05, 1.05) };
}

export class WarpStage {
    /**
     * @param {Remote} remote
     * @param {StageListener} listener
     */
    constructor(remote, listener) {
        this.listener = listener;
        this.frame = one("#output");
        /** @type {Scene} */
        this.scene = { shapes: [], part: 0, handle: 0, columns: 0, isCorners: true, movesAsWhole: false, aspect: 1 };
        remote.fingers.follow(one("#stage"), (event) => this.begin(event));
        new ResizeObserver(() => this.fit()).observe(one("#stage"));
    }

    /** @param {Scene} scene */
    show(scene) {
        this.scene = scene;
        this.fit();
        this.frame.classList.toggle("corners", scene.isCorners);
        const points = scene.shapes[scene.part] || [];
        const others = scene.shapes.filter((shape) => shape !== points && scene.columns === 0);
        const [otherLines, lines] = Array.from(this.frame.querySelectorAll("path"));
        otherLines.setAttribute("d", others.map((shape) => linesOf(shape, 0)).join(""));
        lines.setAttribute("d", linesOf(points, scene.columns));
        const items = points.map((point, index) => ({ id: String(index), ...withinReach(point) }));
        showList(one("#handles"), items, () => make("i", ""), (handle, { id, x, y }) => {
            handle.style.left = `${100 * x}%`;
            handle.style.top = `${100 * y}%`;
            handle.classList.toggle("chosen", id === String(scene.handle));
        });
    }

    /** It leaves room round the picture, so that no handle is at the screen's edge, where a swipe means "back". */
    fit() {
        const stage = one("#stage");
        const width = Math.min(stage.clientWidth, stage.clientHeight * this.scene.aspect) * 0.84;
        this.frame.style.width = `${width}px`;
        this.frame.style.height = `${width / this.scene.aspect}px`;
    }

    /**
     * What a finger takes. A shape may be smaller than a finger's reach, so its middle is a handle for all of it.
     * @param {Point} place
     * @param {DOMRect} box
     * @returns {{part: number, handle: number | null} | null}
     */
    find(place, box) {
        const { shapes, part, movesAsWhole } = this.scene;
        /** @type {(point: Point) => number} */
        const pixelsTo = ({ x, y }) => Math.hypot((x - place.x) * box.width, (y - place.y) * box.height);
        const points = (shapes[part] || []).map(withinReach);
        const distances = points.map(pixelsTo);
        const nearest = Math.min(...distances);
        const under = movesAsWhole ? shapes.map((shape) => isInside(shape, place)) : [];
        const held = under[part] ? part : under.lastIndexOf(true);
        if (held >= 0) {
            /** @type {(sum: Point, point: Point) => Point} */
            const addShare = (sum, { x, y }) =>
                ({ x: sum.x + x / shapes[held].length, y: sum.y + y / shapes[held].length });
            const middle = shapes[held].reduce(addShare, { x: 0, y: 0 });
            if (nearest > Math.min(pixelsTo(middle), REACH_PIXELS)) return { part: held, handle: null };
        }
        return nearest <= REACH_PIXELS ? { part, handle: distances.indexOf(nearest) } : null;
    }

    /**
     * @param {PointerEvent} event
     * @returns {import("./fingers.js").Gesture | null}
     */
    begin(event) {
        const box = this.frame.getBoundingClientRect();
        const place = { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
        const found = this.listener.takesTap(withinReach(place)) ? null : this.find(place, box);
        if (!found) return null;
        const start = withinReach(this.scene.shapes[found.part][found.handle || 0]);
        this.listener.onChoose(found.part, found.handle);
        const moveTo = this.listener.beginDrag(SNAP_PIXELS / box.width);
        let hasMoved = false;
        return {
            move: (right, down) => {
                hasMoved = hasMoved || Math.hypot(right, down) > STILL_PIXELS;
                if (hasMoved) moveTo({ x: start.x + right / box.width, y: start.y + down / box.height });
            },
        };
    }
}

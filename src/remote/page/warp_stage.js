// The picture of one output, with its corners or its mesh drawn over it as handles to drag.

import { clamp, make, one, showList } from "./dom.js";

/** @typedef {import("./messages.js").Point} Point */
/** @typedef {import("./remote.js").Remote} Remote */

/**
 * Handles stand in rows, and lines join the neighbours.
 * @typedef {{points: Point[], columns: number, isCorners: boolean}} Handles
 */

/**
 * @typedef {object} StageListener
 * @property {(index: number) => void} onChoose
 * @property {() => (index: number, place: Point) => void} beginDrag Returns what takes that drag's places.
 */

/** A finger takes the nearest handle within so many pixels. */
const REACH_PIXELS = 56;
/** A finger that moves less only chooses its handle. */
const STILL_PIXELS = 5;

/**
 * @param {Handles} handles
 * @returns {string} The lines between them, as an SVG path.
 */
function linesOf({ points, columns, isCorners }) {
    /** @type {(from: Point, to: Point) => string} */
    const line = (from, to) => `M${from.x} ${from.y}L${to.x} ${to.y}`;
    return points.map((point, index) => {
        if (isCorners) return line(point, points[(index + 1) % points.length]);
        const right = (index + 1) % columns > 0 ? line(point, points[index + 1]) : "";
        return right + (index + columns < points.length ? line(point, points[index + columns]) : "");
    }).join("");
}

export class WarpStage {
    /**
     * @param {Remote} remote
     * @param {StageListener} listener
     */
    constructor(remote, listener) {
        this.listener = listener;
        this.frame = one("#output");
        this.aspect = 16 / 9;
        /** @type {Point[]} */
        this.points = [];
        remote.fingers.follow(one("#stage"), (event) => this.begin(event));
        new ResizeObserver(() => this.fit()).observe(one("#stage"));
    }

    /**
     * @param {Handles} handles
     * @param {number} chosen
     * @param {number} aspect
     */
    show(handles, chosen, aspect) {
        this.points = handles.points;
        this.aspect = aspect;
        this.fit();
        this.frame.classList.toggle("corners", handles.isCorners);
        const path = this.frame.querySelector("path");
        if (path) path.setAttribute("d", linesOf(handles));
        const items = handles.points.map((point, index) => ({ id: String(index), ...point }));
        showList(one("#handles"), items, () => make("i", ""), (handle, { id, x, y }) => {
            // A handle far outside is drawn at the edge, where it can be taken.
            handle.style.left = `${100 * clamp(x, -0.05, 1.05)}%`;
            handle.style.top = `${100 * clamp(y, -0.05, 1.05)}%`;
            handle.classList.toggle("chosen", id === String(chosen));
        });
    }

    /** It leaves room round the picture, so that no handle is at the screen's edge, where a swipe means "back". */
    fit() {
        const stage = one("#stage");
        const width = Math.min(stage.clientWidth, stage.clientHeight * this.aspect) * 0.84;
        this.frame.style.width = `${width}px`;
        this.frame.style.height = `${width / this.aspect}px`;
    }

    /**
     * @param {PointerEvent} event
     * @returns {import("./fingers.js").Gesture | null}
     */
    begin(event) {
        const box = this.frame.getBoundingClientRect();
        const places = this.points.map(({ x, y }) => ({ x: clamp(x, -0.05, 1.05), y: clamp(y, -0.05, 1.05) }));
        const distances = places.map(({ x, y }) =>
            Math.hypot(box.left + x * box.width - event.clientX, box.top + y * box.height - event.clientY));
        const nearest = Math.min(...distances);
        if (nearest > REACH_PIXELS) return null;
        const index = distances.indexOf(nearest);
        const start = places[index];
        const moveTo = this.listener.beginDrag();
        let hasMoved = false;
        this.listener.onChoose(index);
        return {
            move: (right, down) => {
                hasMoved = hasMoved || Math.hypot(right, down) > STILL_PIXELS;
                if (hasMoved) moveTo(index, { x: start.x + right / box.width, y: start.y + down / box.height });
            },
        };
    }
}

// Follows each finger by itself, so that several controls work at once. The browser's own `click` would not: it comes
// only for a lone finger.

/**
 * What a control does with one finger, from its landing on.
 * @typedef {object} Gesture
 * @property {(right: number, down: number) => void} [move] With the pixels from where the finger landed.
 * @property {(isLifted: boolean) => void} [end] It is not lifted if the browser scrolls, or the page is cut off.
 */

/** A finger that has moved further is not tapping. */
const TAP_PIXELS = 10;
/** A list that scrolled so lately is still rolling, and a finger that lands on it only stops it. */
const ROLLING_MILLISECONDS = 120;

export class Fingers {
    constructor() {
        /** @type {Map<number, {element: HTMLElement, x: number, y: number, gesture: Gesture}>} */
        this.down = new Map();
        /** @type {WeakMap<EventTarget, number>} */
        this.scrolledAt = new WeakMap();

        // These listen on the window, since a change of set may take an element away under a finger.
        window.addEventListener("pointermove", (event) => this.move(event));
        window.addEventListener("pointerup", (event) => this.end(event.pointerId, true));
        window.addEventListener("pointercancel", (event) => this.end(event.pointerId, false));
        window.addEventListener("blur", () => this.cancelAll());
        window.addEventListener("scroll", (event) => this.noteScroll(event), true);
        // A long press must hold its button, and not open the browser's menu.
        window.addEventListener("contextmenu", (event) => {
            if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
        });
    }

    /**
     * @param {HTMLElement} element
     * @param {(event: PointerEvent) => Gesture | null} begin
     */
    follow(element, begin) {
        element.addEventListener("pointerdown", (event) => {
            if (event.button !== 0 || element.closest("[aria-disabled=true]") || this.isRolling(element)) return;
            const gesture = begin(event);
            if (!gesture) return;
            this.down.set(event.pointerId, { element, x: event.clientX, y: event.clientY, gesture });
            element.classList.add("touched");
        });
    }

    /**
     * For a pad or a button that a scroll might start on. It acts when the finger lifts without having moved.
     * @param {HTMLElement} element
     * @param {() => void} act
     */
    onTap(element, act) {
        this.follow(element, () => {
            let hasMoved = false;
            return {
                move: (right, down) => {
                    hasMoved = hasMoved || Math.hypot(right, down) > TAP_PIXELS;
                },
                end: (isLifted) => {
                    if (isLifted && !hasMoved) act();
                },
            };
        });
        // A keyboard or a screen reader clicks without a pointer.
        element.addEventListener("click", (event) => {
            const isWithoutPointer = event.detail === 0;
            if (isWithoutPointer && !element.closest("[aria-disabled=true]")) act();
        });
    }

    /**
     * For a button whose moment matters. It must not be in anything that scrolls.
     * @param {HTMLElement} element
     * @param {() => void} press
     * @param {() => void} [release]
     */
    onPress(element, press, release) {
        this.follow(element, () => {
            press();
            return { end: release };
        });
    }

    cancelAll() {
        for (const finger of Array.from(this.down.keys())) this.end(finger, false);
    }

    /** @param {Event} event */
    noteScroll(event) {
        if (event.target) this.scrolledAt.set(event.target, performance.now());
    }

    /**
     * @param {HTMLElement} element
     * @returns {boolean}
     */
    isRolling(element) {
        const list = element.closest(".scrolls");
        const scrolledAt = list ? this.scrolledAt.get(list) : undefined;
        return scrolledAt !== undefined && performance.now() - scrolledAt < ROLLING_MILLISECONDS;
    }

    /** @param {PointerEvent} event */
    move(event) {
        const finger = this.down.get(event.pointerId);
        if (finger && finger.gesture.move) finger.gesture.move(event.clientX - finger.x, event.clientY - finger.y);
    }

    /**
     * @param {number} pointerId
     * @param {boolean} isLifted
     */
    end(pointerId, isLifted) {
        const finger = this.down.get(pointerId);
        if (!finger) return;
        this.down.delete(pointerId);
        finger.element.classList.remove("touched");
        if (finger.gesture.end) finger.gesture.end(isLifted);
    }
}

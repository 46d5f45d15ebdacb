// Small helpers for the document. Names from a set only ever go into `textContent`, so they stay text.

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {HTMLElement}
 */
export function one(selector, parent = document) {
    const found = parent.querySelector(selector);
    if (!(found instanceof HTMLElement)) throw new Error(`the page lacks ${selector}`);
    return found;
}

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(selector) {
    return Array.from(/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {HTMLElement[]} [children]
 * @returns {HTMLElement}
 */
export function make(tag, className, children = []) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} button
 * @param {boolean} isLit
 */
export function light(button, isLit) {
    button.setAttribute("aria-pressed", String(isLit));
}

/**
 * @param {HTMLElement} control
 * @param {boolean} isEnabled
 */
export function enable(control, isEnabled) {
    control.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * Gives a container one element for each item. An element stays the same for as long as its item is in the list, so a
 * finger on it is not disturbed.
 * @template {{id: string}} Item
 * @param {HTMLElement} container
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} create
 * @param {(element: HTMLElement, item: Item) => void} update
 */
export function showList(container, items, create, update) {
    const children = /** @type {HTMLElement[]} */ (Array.from(container.children));
    const unused = new Set(children);
    const byId = new Map(children.map((child) => [child.dataset.id, child]));
    items.forEach((item, index) => {
        const element = byId.get(item.id) || create(item);
        byId.delete(item.id);
        unused.delete(element);
        element.dataset.id = item.id;
        update(element, item);
        if (container.children[index] !== element) container.insertBefore(element, container.children[index] || null);
    });
    for (const element of unused) element.remove();
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
export function clamp(value, low, high) {
    return Math.min(Math.max(value, low), high);
}

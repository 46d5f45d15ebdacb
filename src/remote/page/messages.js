// The shapes of what passes between the page and the show. phones/phone_message.cpp and phones/phone_state.cpp have
// the other end. This file holds only types, so no page loads it.

/** @typedef {"live" | "cue"} Deck */
/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Pad
 * @property {string} id The address that a press goes to or, for a clip, the name of its picture.
 * @property {string} name
 * @property {string} picture The name to ask for its thumbnail by. Empty while it has none.
 * @property {"" | "waiting" | "full" | "live" | "cue" | "next"} mark
 * @property {string} [color]
 */

/**
 * @typedef {object} Show
 * @property {string} set
 * @property {Deck} deck The deck that the values and the pads are of.
 * @property {boolean} hasCue
 * @property {string} live What that deck plays, in words.
 * @property {string} cue
 * @property {number} aspect
 * @property {boolean} varies
 * @property {boolean} hasLogo
 * @property {boolean} hasTitle
 * @property {boolean} hasFullClip
 * @property {boolean} mixRestsLeft
 * @property {boolean} isMixing
 * @property {boolean} autopilotWaits
 * @property {boolean} testCard
 * @property {boolean} canUndoWarp
 */

/**
 * Places are shares from the top left: of the canvas for the crop, and otherwise of the output.
 * @typedef {object} Slice
 * @property {string} name Empty for an output without slices, which is itself the one slice.
 * @property {Point[]} crop
 * @property {Point[]} corners
 * @property {number} columns
 * @property {number} rows
 * @property {Point[]} meshPoints
 */

/**
 * @typedef {object} Output
 * @property {string} id Its name, which is empty for a venue's only output.
 * @property {string} picture
 * @property {number} width In pixels, as are the next three.
 * @property {number} height
 * @property {number} canvasWidth
 * @property {number} canvasHeight
 * @property {Slice[]} slices
 * @property {Point[][]} masks
 */

/** @typedef {{count: number, bpm: number, perBar: number}} Beat */
/** @typedef {{id: string, name: string, isHeld: boolean, isLatched: boolean}} RackEffect */
/** @typedef {{first: number, count: number, perPage: number, followsAct: boolean, pads: Pad[]}} ClipPage */

/**
 * A message has only the sections that have changed.
 * @typedef {object} State
 * @property {Show} show
 * @property {Beat} beat
 * @property {Record<string, number | string>} values By address.
 * @property {Record<string, string[]>} choices
 * @property {Pad[]} acts
 * @property {Pad[]} scenes
 * @property {Pad[]} titles
 * @property {{id: string, name: string}[]} macros
 * @property {RackEffect[]} rack
 * @property {{id: string, colors: string[]}[]} palettes
 * @property {ClipPage} clips Only while they are watched, as is the next.
 * @property {Output[]} outputs
 */

/**
 * A binary message is a picture: its name, a zero byte, and a JPEG, which is empty if there is no picture.
 * @typedef {{time?: number, state?: Partial<State>, notice?: string, refused?: "key" | "full"}} FromShow
 */

/** @typedef {{deck: Deck, moving: string[], firstClip: number | null, showsOutputs: boolean}} Watch */

/** @typedef {"cropCorner" | "corner" | "meshPoint" | "maskPoint"} HandleKind */

/**
 * `part` is the slice or the mask, from 0.
 * @typedef {{kind: HandleKind, part: number, index: number, movesAll: boolean, to?: Point, by?: Point,
 *     snapReach?: number}
 *   | {kind: "resizeMesh", part: number, columns: number, rows: number}
 *   | {kind: "resetCorners" | "removeSlice" | "removeMask", part: number}
 *   | {kind: "addSlice"}
 *   | {kind: "addMask", points: Point[]}
 *   | {kind: "addMaskPoint" | "removeMaskPoint", part: number, index: number}} WarpChange
 */

/**
 * @typedef {{type: "hello", key: string}
 *   | {type: "alive"}
 *   | ({type: "watch"} & Watch)
 *   | {type: "want", pictures: string[]}
 *   | {type: "got", picture: string}
 *   | {type: "set", deck: Deck, address: string, value: number | string}
 *   | {type: "hold", address: string, isDown: boolean}
 *   | {type: "clip", deck: Deck, picture: string, isFull: boolean}
 *   | {type: "warp", output: string, change: WarpChange, gesture: number}
 *   | {type: "closeCue"}
 *   | {type: "undoWarp"}
 *   | {type: "testCard", isOn: boolean}} ToShow
 */

export {};

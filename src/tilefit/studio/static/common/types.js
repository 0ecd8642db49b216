/**
 * The data that the server and the pages exchange.
 *
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{piece: string, cells: Cell[]}} Placement
 * @typedef {{cell: Cell, text: string}} Label
 * @typedef {{cell: Cell, kind: "fault" | "shade" | "number", weight: number}} Mark
 * @typedef {"free" | "rotate" | "flip" | "fixed"} Moves
 *
 * @typedef {object} Picture
 * @property {string} board A drawing: "." a cell, "#" a hole, "?" optional.
 * @property {Placement[]} placements
 * @property {Iterable<[string, string]>} colours By piece.
 * @property {Label[]} [labels]
 *
 * @typedef {object} Piece
 * @property {string} name
 * @property {string} shape
 * @property {number | null} min
 * @property {number | "any"} max
 * @property {Moves | null} moves
 * @property {string | null} colour
 * @property {boolean} off
 * @property {number | "any"} [earlierMax] From before any number of each was allowed.
 *
 * @typedef {object} Design
 * @property {string} title
 * @property {string} board
 * @property {Piece[]} pieces
 * @property {Moves} moves
 * @property {string} goal
 * @property {Placement[]} placed
 * @property {boolean} stock_title It describes a built-in puzzle, and goes with the first edit.
 *
 * @typedef {object} Handling
 * @property {string} name
 * @property {string} colour
 * @property {number} turn The quarters in its smallest turn; 0 if it may not turn.
 * @property {boolean} flip
 *
 * @typedef {object} Facts
 * @property {Handling[]} pieces
 * @property {string | null} set
 * @property {{index: number, why: string}[]} misplaced
 * @property {Label[]} labels
 * @property {string} [fault]
 * @property {boolean} [failed] The fault is that the server refused to give facts.
 * @property {string} [link]
 * @property {string} [area]
 * @property {boolean} [areas_agree]
 * @property {boolean} [wants_copies] The pieces could cover at most half of the board.
 *
 * @typedef {object} Status
 * @property {string} id
 * @property {boolean} running
 * @property {number} milliseconds
 * @property {number} fraction
 * @property {number | null} seconds_left
 * @property {"solved" | "impossible" | "unknown"} status
 * @property {"time" | "memory" | "cancelled" | null} stopped
 * @property {number | null} score
 * @property {number | null} bound
 * @property {string} unique
 * @property {string} total
 * @property {number | null} counted_in
 * @property {number} kept
 * @property {boolean} all_kept
 * @property {WhyNot | null} why_not
 * @property {string | null} why_no_more The reason for a best packing's bound.
 *
 * @typedef {{reason: string, marks: Mark[], suggestion?: {text: string, design: Design}}} WhyNot
 * @typedef {{placements: Placement[], line: string, found_at: number | null}} Solution
 * @typedef {{total: string, cells: {cell: Cell, solutions: string}[]}} Shares
 * @typedef {{name: string, design: Design, link: string, picture: Picture}} Card
 */

export {};

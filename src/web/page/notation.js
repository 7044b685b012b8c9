/** Names of points and moves. The server speaks grid notation; wmd is for display. */

/** @import { Move, Notation, Position, Side } from "./types.js" */

/** @type {readonly Side[]} */
export const SIDES = ["white", "black"];

/** The columns that hold a point, row by row. */
const ROWS = ["147", "246", "345", "123567", "345", "246", "147"].map((columns, index) =>
  [...columns].map((column) => `${index + 1}:${column}`),
);

export const POINTS = ROWS.flat();

/**
 * @param {Side} side
 * @returns {Side}
 */
export const opposite = (side) => (side === "white" ? "black" : "white");

/**
 * @param {string} point
 * @returns {{row: number, column: number}}
 */
export const place = (point) => ({ row: Number(point[0]), column: Number(point[2]) });

/**
 * @param {number} row
 * @param {Notation} notation
 * @returns {string}
 */
export const rowName = (row, notation) => String(notation === "grid" ? row : ROWS.length + 1 - row);

/**
 * @param {number} column
 * @param {Notation} notation
 * @returns {string}
 */
export const columnName = (column, notation) =>
  notation === "grid" ? String(column) : "abcdefg".charAt(column - 1);

/**
 * A point or move, written in `notation`.
 * @param {string} token
 * @param {Notation} notation
 * @returns {string}
 */
export function written(token, notation) {
  if (notation === "grid") return token;
  return token.replace("*", "x").replace(/[1-7]:[1-7]/g, (point) => {
    const { row, column } = place(point);
    return columnName(column, notation) + rowName(row, notation);
  });
}

/**
 * @param {string} text one point as it was typed, in either notation
 * @returns {string} in grid notation
 */
export function typedPoint(text) {
  const [first = "", second] = text.toLowerCase().match(/[\da-g]/g) ?? [];
  const column = "abcdefg".indexOf(first) + 1;
  return column ? `${ROWS.length + 1 - Number(second)}:${column}` : `${first}:${second}`;
}

/**
 * The points of a move as the server writes it.
 * @param {string | null | undefined} token
 * @returns {Move}
 */
export function parts(token) {
  const [, from, to, capture] = /^(?:(\d:\d)-)?(\d:\d)?(?:\*(\d:\d))?$/.exec(token ?? "") ?? [];
  return { from, to, capture };
}

/**
 * @param {Position} position
 * @returns {string}
 */
export function positionText({ stones, side, owesCapture, hands, quietPlies }) {
  const rows = ROWS.map((row) => row.map((point) => stones[point]?.[0] ?? ".").join(""));
  const mover = side.charAt(0) + (owesCapture ? "*" : "");
  return [rows.join("/"), mover, hands.white, hands.black, quietPlies].join(" ");
}

/**
 * Reads what `positionText` writes, whether or not the rules allow that position.
 * @param {string} text
 * @returns {Position | null}
 */
export function readPosition(text) {
  const found = /^([wb./]{30}) ([wb])(\*?) (\d\d?) (\d\d?)(?: (\d+))?$/.exec(text.trim());
  const [, board = "", mover, owes, white, black, quiet = 0] = found ?? [];
  const marks = [...board.replaceAll("/", "")];
  if (marks.length !== POINTS.length) return null;
  const sideOf = (/** @type {string | undefined} */ mark) => SIDES.find((side) => side[0] === mark);
  return {
    stones: Object.fromEntries(POINTS.map((point, index) => [point, sideOf(marks[index])])),
    hands: { white: Number(white), black: Number(black) },
    side: sideOf(mover) ?? "white",
    owesCapture: owes === "*",
    quietPlies: Number(quiet),
  };
}

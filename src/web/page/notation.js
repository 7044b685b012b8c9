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
  return token.replaceAll("*", "x").replace(/[1-7]:[1-7]/g, (point) => {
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
  const [step = "", ...captures] = (token ?? "").split("*");
  const [to, from] = step ? step.split("-").reverse() : [];
  return { from, to, captures };
}

/**
 * @param {string} move
 * @param {string} whole
 * @returns {boolean} whether `move` is `whole`, or a part of it with captures still to come
 */
export function leadsTo(move, whole) {
  const [step, ...captures] = move.split("*");
  const [wholeStep, ...all] = whole.split("*");
  return step === wholeStep && captures.every((point) => all.includes(point));
}

/**
 * The order of its captures makes no other move.
 * @type {(one: string, other: string) => boolean}
 */
export const isSameMove = (one, other) => one.length === other.length && leadsTo(one, other);

/**
 * @param {Position} position with no capture owed and no return banned
 * @returns {string}
 */
export function positionText({ stones, side, hands }) {
  const rows = ROWS.map((row) => row.map((point) => stones[point]?.[0] ?? ".").join(""));
  return [rows.join("/"), side.charAt(0), hands.white, hands.black, 0].join(" ");
}

/**
 * Reads the stones, hands and mover of a position text, whether or not the rules allow them.
 * @param {string} text
 * @returns {Pick<Position, "stones" | "hands" | "side"> | null}
 */
export function readPosition(text) {
  const found = /^([wb./]{30}) ([wb])\** (\d\d?) (\d\d?)\b/.exec(text.trim());
  const [, board = "", mover, white, black] = found ?? [];
  const marks = [...board.replaceAll("/", "")];
  if (marks.length !== POINTS.length) return null;
  const sideOf = (/** @type {string | undefined} */ mark) => SIDES.find((side) => side[0] === mark);
  return {
    stones: Object.fromEntries(POINTS.map((point, index) => [point, sideOf(marks[index])])),
    hands: { white: Number(white), black: Number(black) },
    side: sideOf(mover) ?? "white",
  };
}

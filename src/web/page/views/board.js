/** The board: lines and labels as a drawing, and a button on each point. */

import { byId, dataAt, html, setAttributes, svg } from "../dom.js";
import { POINTS, columnName, parts, place, rowName } from "../notation.js";
import { switchesOf } from "../rules.js";
import { openSteps, shownRules, state, watch } from "../state.js";
import { t } from "../translate.js";
import { moveName } from "../wording.js";

/** @import { Move, View } from "../types.js" */

const LINE_NUMBERS = [1, 2, 3, 4, 5, 6, 7];
/** In the drawing's units: from one row to the next, and where the labels stand. */
const SPACING = 100;
const LABEL_MARGIN = { left: 35, bottom: 764 };
const MOTION = { duration: 200, easing: "ease-out" };

/** @type {Record<string, {along: "row" | "column", step: number} | undefined>} */
const ARROWS = {
  ArrowLeft: { along: "column", step: -1 },
  ArrowRight: { along: "column", step: 1 },
  ArrowUp: { along: "row", step: -1 },
  ArrowDown: { along: "row", step: 1 },
};

const buttons = new Map(POINTS.map((point) => [point, pointButton(point)]));

export function showBoard() {
  const points = byId("points", HTMLElement);
  points.append(...buttons.values());
  points.addEventListener("keydown", moveFocus);
  points.addEventListener("focusin", (event) => {
    for (const button of buttons.values()) button.tabIndex = button === event.target ? 0 : -1;
  });
  watch(() => [state.settings.notation], drawLabels);
  watch(
    () => [state.view, state.draft, state.selected, state.hint, state.settings, openSteps().length],
    drawPoints,
  );
  let before = state.view;
  watch(
    () => [state.view],
    () => {
      if (before && state.view) animateMove(before, state.view);
      before = state.view;
    },
  );
}

/**
 * The board is one stop of the Tab order; the arrow keys move within it.
 * @param {string} point
 * @returns {HTMLButtonElement}
 */
function pointButton(point) {
  const attributes = { type: "button", class: "point", "data-point": point };
  const button = html("button", attributes, html("span", { class: "stone" }));
  const { row, column } = place(point);
  button.style.gridArea = `${row} / ${column}`;
  button.tabIndex = point === POINTS[0] ? 0 : -1;
  return button;
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const arrow = ARROWS[event.key];
  const point = dataAt(event.target, "point");
  if (!arrow || !point || event.altKey) return;
  event.preventDefault();
  const next = place(point);
  let button;
  while (!button && LINE_NUMBERS.includes((next[arrow.along] += arrow.step))) {
    button = buttons.get(`${next.row}:${next.column}`);
  }
  button?.focus();
}

function drawLabels() {
  const { notation } = state.settings;
  const labels = LINE_NUMBERS.flatMap((line) => [
    svg("text", { x: LABEL_MARGIN.left, y: line * SPACING }, rowName(line, notation)),
    svg("text", { x: line * SPACING, y: LABEL_MARGIN.bottom }, columnName(line, notation)),
  ]);
  byId("labels", SVGElement).replaceChildren(...labels);
}

function drawPoints() {
  const { view, draft, selected } = state;
  const stones = (draft ?? view?.position)?.stones ?? {};
  const moves = openSteps().map(parts);
  const last = parts(draft ? null : view?.game.moves.at(-1));
  const hint = parts(state.hint);
  for (const [point, button] of buttons) {
    const stone = stones[point];
    const target = moves.some(({ from, to }) => to === point && (from ?? null) === selected);
    const takeable = moves.some(({ captures }) => captures.includes(point));
    const movable = moves.some(({ from }) => from === point);
    const words = [
      moveName(point),
      t(stone ? `point.${stone}` : "point.empty"),
      target && t("point.target"),
      takeable && t("point.takeable"),
      movable && t(point === selected ? "point.selected" : "point.movable"),
    ];
    setAttributes(button, {
      "aria-label": words.filter(Boolean).join(", "),
      title: moveName(point),
      "data-stone": stone,
      "data-target": target ? (selected ? "move" : "place") : null,
      "data-takeable": takeable || null,
      "data-liftable": movable || (draft && stone) ? true : null,
      "data-selected": point === selected || null,
      "data-last": roleOf(point, last),
      "data-hint": roleOf(point, hint),
    });
  }
  const mover = draft ? draft.brush : view?.position.side;
  setAttributes(byId("board", HTMLElement), {
    "data-mover": mover,
    "data-diagonals": switchesOf(shownRules()).diagonals === "yes" || null,
    "aria-busy": !view,
  });
}

/**
 * @param {string} point
 * @param {Move} move
 * @returns {string | undefined} "from", "to" or "capture"
 */
function roleOf(point, { from, to, captures }) {
  if (captures.includes(point)) return "capture";
  return point === to ? "to" : point === from ? "from" : undefined;
}

/**
 * Lets the stone travel, if `after` is one move on from `before`.
 * @param {View} before
 * @param {View} after
 */
function animateMove(before, after) {
  const { moves } = after.game;
  if (moves.length !== before.game.moves.length + 1) return;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { from, to } = parts(moves.at(-1));
  const [origin, target] = [from, to].map((point) => buttons.get(point ?? ""));
  if (!target) return;
  const offset = origin && [
    origin.offsetLeft - target.offsetLeft,
    origin.offsetTop - target.offsetTop,
  ];
  const start = offset
    ? { translate: `${offset[0]}px ${offset[1]}px` }
    : { scale: 1.3, opacity: 0.4 };
  target.firstElementChild?.animate([{ ...start, offset: 0 }], MOTION);
}

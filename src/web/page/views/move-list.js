/** The game's tree: the main line in rows, with comments and variations between them. */

import { byId, dataAt, html, setAttributes, setText } from "../dom.js";
import { enqueue, goTo } from "../game.js";
import { moverAt, state, watch } from "../state.js";
import { lineEnd, lineThrough, resultAt } from "../tree.js";
import { moveName, moveNumber, resultText, whiteScoreText } from "../wording.js";
import { advice } from "./review.js";

/** @import { Node } from "../types.js" */

/** PGN's glyphs that have a sign, by their number. */
const SIGNS = ["", "!", "?", "!!", "??", "!?", "?!"];

const list = byId("moves", HTMLOListElement);

/** @type {Node[]} by the `data-node` of their buttons */
let listed = [];
/** @type {Map<Node, HTMLButtonElement>} */
const buttons = new Map();

export function showMoveList() {
  list.addEventListener("click", (event) => {
    const node = listed[Number(dataAt(event.target, "node") ?? NaN)];
    // The game may have changed by the time that this runs.
    if (node) enqueue(() => buttons.has(node) && node !== state.node && goTo(node));
  });
  const layout = () => [state.study, state.view?.firstSide, state.settings, shownMistakes()];
  watch(layout, drawList);
  watch(
    () => [...layout(), state.node, state.draft === null, state.panel, state.lesson],
    markShownMove,
  );
  watch(() => [...layout(), state.review], drawScores);
}

const shownMistakes = () => (state.settings.analysis ? state.review.mistakes : null);

function drawList() {
  const hadFocus = list.contains(document.activeElement);
  const mistakes = shownMistakes();
  listed = [];
  buttons.clear();
  const rows = document.createDocumentFragment();
  /** @type {HTMLLIElement | null} */
  let row = null;
  for (const node of lineThrough(state.study.root)) {
    if (node.parent) {
      if (node.intro.length > 0) row = aside(rows, comments(node.intro));
      if (!row || moverAt(node.depth) === "white") {
        row = rows.appendChild(html("li", { "data-number": parseInt(moveNumber(node)) }));
      }
      row.append(moveButton(node, ""));
    }
    const mistake = mistakes?.get(node);
    const notes = [
      ...(mistake ? [advice(mistake)] : []),
      ...comments(node.comments),
      ...variationsOf(node),
    ];
    if (notes.length > 0) row = aside(rows, notes);
  }
  const ending = result(lineEnd(state.study.root));
  if (ending.length > 0) aside(rows, ending);
  list.replaceChildren(rows);
  if (hadFocus) buttons.get(state.node)?.focus({ preventScroll: true });
}

/**
 * Adds a row of its own, which ends the row of moves before it.
 * @param {DocumentFragment} rows
 * @param {Element[]} content
 * @returns {null}
 */
function aside(rows, content) {
  rows.append(html("li", { class: "aside" }, ...content));
  return null;
}

const comments = (/** @type {string[]} */ texts) =>
  texts.map((text) => html("bdi", { class: "comment" }, text));

const result = (/** @type {Node} */ node) =>
  resultAt(node) ? [html("b", { class: "result" }, resultText(resultAt(node)))] : [];

/**
 * @param {Node} node
 * @returns {HTMLElement[]} the lines that could have been played instead of it
 */
function variationsOf(node) {
  const [main, ...others] = node.parent?.children ?? [];
  return main === node ? others.map(variation) : [];
}

/**
 * @param {Node} first
 * @returns {HTMLElement}
 */
function variation(first) {
  const line = html("div", { class: "variation" });
  let isInterrupted = true;
  for (const node of lineThrough(first).slice(first.depth)) {
    const isNumbered = isInterrupted || moverAt(node.depth) === "white";
    line.append(...comments(node.intro), moveButton(node, isNumbered ? moveNumber(node) : ""));
    const notes = [...comments(node.comments), ...variationsOf(node)];
    line.append(...notes, ...result(node));
    isInterrupted = notes.length > 0;
  }
  return line;
}

/**
 * @param {Node} node
 * @param {string} number
 * @returns {HTMLButtonElement}
 */
function moveButton(node, number) {
  const made = html(
    "button",
    { type: "button", class: moverAt(node.depth), tabindex: -1, "data-node": listed.length },
    moveName(node.move),
    html("b", {}),
    html("small", {}),
  );
  listed.push(node);
  buttons.set(node, setAttributes(made, { "data-number": number || null }));
  return made;
}

/** The list is one stop of the Tab order. */
function markShownMove() {
  const hadFocus = list.contains(document.activeElement);
  for (const before of list.querySelectorAll("[tabindex='0']")) {
    setAttributes(before, { tabindex: -1, "aria-current": null });
  }
  const stop = buttons.get(state.node) ?? buttons.values().next().value;
  if (!stop) return;
  setAttributes(stop, { tabindex: 0, "aria-current": buttons.has(state.node) || null });
  list.scrollTop = stop.offsetTop - list.clientHeight / 2;
  if (hadFocus) stop.focus({ preventScroll: true });
}

function drawScores() {
  const mistakes = shownMistakes();
  for (const [node, button] of buttons) {
    const [sign, label] = button.children;
    const mistake = mistakes?.get(node);
    const glyphs = node.glyphs.map((glyph) => SIGNS[glyph] ?? ` $${glyph}`).join("");
    const score = state.settings.analysis && state.review.scores.get(node);
    if (sign) setText(sign, mistake ? (mistake.proven ? "??" : "?") : glyphs);
    if (label) setText(label, score ? ` ${whiteScoreText(score)}` : "");
    setAttributes(button, { "data-mistake": mistake && (mistake.proven ? "proven" : "likely") });
  }
}

/** The game's moves, and stepping through them by click, button or arrow key. */

import { button, byId, dataAt, html, setAttributes, setText } from "../dom.js";
import { enqueue, goTo } from "../game.js";
import { moverOf, state, watch } from "../state.js";
import { moveName, whiteScoreText } from "../wording.js";

/** @returns {number} how many moves the board shows */
export const shownCount = () => state.cursor ?? state.game.moves.length;

/** @type {Record<string, (() => number) | undefined>} */
const KEY_TARGETS = {
  Home: () => 0,
  ArrowLeft: () => shownCount() - 1,
  ArrowRight: () => shownCount() + 1,
  End: () => Infinity,
};

const list = byId("moves", HTMLOListElement);

export function showMoveList() {
  list.addEventListener("click", (event) => {
    const count = dataAt(event.target, "count");
    if (count) enqueue(() => goTo(Number(count)));
  });
  addEventListener("keydown", (event) => {
    const inList = event.target instanceof Node && list.contains(event.target);
    const onPage = event.target === document.body && event.key.startsWith("Arrow");
    if (!KEY_TARGETS[event.key] || !(inList || onPage) || event.altKey || event.metaKey) return;
    event.preventDefault();
    step(event.key);
  });
  const back = [button("first", () => step("Home")), button("back", () => step("ArrowLeft"))];
  const on = [button("forward", () => step("ArrowRight")), button("last", () => step("End"))];
  watch(
    () => [state.view, state.settings.notation],
    () => {
      drawList();
      for (const enable of back) enable(shownCount() > 0);
      for (const enable of on) enable(state.cursor !== null);
    },
  );
  watch(() => [state.view, state.history, state.settings], drawScores);
}

/** @param {string} key */
function step(key) {
  const target = KEY_TARGETS[key];
  if (target) enqueue(() => goTo(target()));
}

function drawList() {
  const { view, game } = state;
  if (!view) return;
  const hadFocus = list.contains(document.activeElement);
  // The list is one stop of the Tab order.
  const stop = Math.max(shownCount(), 1);
  const buttons = game.moves.map((move, index) => {
    const count = index + 1;
    const made = html("button", { type: "button" }, moveName(move), html("small", {}));
    return setAttributes(made, {
      class: moverOf(view, index),
      "data-count": count,
      tabindex: count === stop ? 0 : -1,
      "aria-current": count === shownCount() || null,
    });
  });
  /** @type {HTMLLIElement[]} */
  const rows = [];
  for (const move of buttons) {
    if (rows.length === 0 || move.matches(".white")) rows.push(html("li", {}));
    rows.at(-1)?.append(move);
  }
  list.replaceChildren(...rows);
  const current = buttons[stop - 1];
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  if (hadFocus) current?.focus({ preventScroll: true });
}

function drawScores() {
  list.querySelectorAll("small").forEach((label, index) => {
    const score = state.settings.analysis ? state.history[index + 1] : undefined;
    setText(label, score ? ` ${whiteScoreText(score)}` : "");
  });
}

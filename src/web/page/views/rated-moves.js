/** The analysis of the shown position: each legal move with its score or proven value. */

import { byId, dataAt, html } from "../dom.js";
import { begin, enqueue, engineIsBusy, play } from "../game.js";
import { shownView, state, watch } from "../state.js";
import { moveName, scoreText } from "../wording.js";

const list = byId("rated-moves", HTMLOListElement);

/** @type {Record<string, number | undefined>} */
const ARROW_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function showRatedMoves() {
  list.addEventListener("click", (event) => {
    const move = dataAt(event.target, "move");
    const view = shownView();
    if (move) enqueue(() => view === shownView() && choose(move));
  });
  list.addEventListener("keydown", moveFocus);
  watch(() => [state.analysis, shownView(), state.settings.notation], draw);
}

/**
 * A move in a set-up starts a game for two people from there.
 * @param {string} move
 */
async function choose(move) {
  const { draft, settings } = state;
  if (draft) await begin({ ...settings, rules: draft.rules, people: "both" }, draft.text);
  if (!engineIsBusy()) await play(move);
}

/** In a proven draw no move is worth more, whatever its estimate. */
function ratedMoves() {
  const { moves = [], verdict: own } = state.analysis ?? {};
  if (!own?.proven || own.value !== "draw") return moves;
  return moves.map(({ move, verdict }) => {
    const score = { ...verdict.score, cp: Math.min(verdict.score.cp ?? 0, 0) };
    return { move, verdict: { ...verdict, score } };
  });
}

function draw() {
  byId("rated", HTMLElement).hidden = Boolean(shownView()?.outcome);
  const hadFocus = list.contains(document.activeElement);
  const focusedMove = dataAt(document.activeElement, "move");
  const buttons = ratedMoves().map(({ move, verdict }, index) =>
    html(
      "button",
      { type: "button", "data-move": move, tabindex: index === 0 ? 0 : -1 },
      `${moveName(move)} `,
      html(
        "span",
        { class: verdict.proven ? `score ${verdict.value}` : "score" },
        scoreText(verdict),
      ),
    ),
  );
  list.replaceChildren(...buttons.map((move) => html("li", {}, move)));
  const same = buttons.find((move) => move.dataset.move === focusedMove);
  if (hadFocus) (same ?? buttons[0] ?? list).focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const step = ARROW_STEPS[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  const buttons = [...list.querySelectorAll("button")];
  buttons[buttons.findIndex((move) => move === event.target) + step]?.focus();
}

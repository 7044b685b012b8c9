/** Clicks, taps and drags on the board. */

import { byId, dataAt, html } from "../dom.js";
import { enqueue, engineIsBusy, play, refuse } from "../game.js";
import { parts } from "../notation.js";
import { isOrigin, openSteps, state, update } from "../state.js";
import { t } from "../translate.js";
import { movePainted, paint } from "../views/setup.js";
import { moveName } from "../wording.js";

/** A press that moves no further is a click. */
const DRAG_PIXELS = 8;

export function listenToPointer() {
  const table = byId("table", HTMLElement);
  table.addEventListener("click", (event) => {
    const point = dataAt(event.target, "point");
    if (point) enqueue(() => pick(point));
  });
  table.addEventListener("pointerdown", (event) => {
    const source = event.target instanceof Element && event.target.closest("[data-point], .hand");
    if (source && event.isPrimary && event.button === 0) follow(event, source);
  });
}

/** @param {string} point */
async function pick(point) {
  const { selected, view } = state;
  if (state.draft) paint(point);
  else if (engineIsBusy()) return;
  else if (openSteps().length === 0 || (!selected && !isOrigin(point))) await playByHand(point);
  else if (point === selected) update({ selected: null });
  else if (view?.position.stones[point] === view?.position.side) select(point);
  else if (selected) await playByHand(`${selected}-${point}`);
  else refuse(() => t("pickFirst"));
}

/** @param {string} point */
function select(point) {
  // The engine names the rule if a banned return is tried.
  const isBanned = parts(state.view?.position.ban).from === point;
  if (canLift(point) || isBanned) update({ selected: point, notice: null });
  else refuse(() => t("cannotMove", moveName(point)));
}

/**
 * @param {string | null} point `null` for the hand
 * @returns {boolean}
 */
const canLift = (point) =>
  openSteps()
    .map(parts)
    .some(({ from, to }) => to && (from ?? null) === point);

/** @param {string} move */
const playByHand = (move) => play(moveName(move), { typed: "" });

/**
 * @param {string | null} from `null` for the hand
 * @param {string} to
 */
async function drop(from, to) {
  if (state.draft) movePainted(from, to);
  else if (!engineIsBusy()) await playByHand(from ? `${from}-${to}` : to);
}

/**
 * Follows a press until it ends, and makes it a drag once it has moved.
 * @param {PointerEvent} press
 * @param {Element} source a point or a hand
 */
function follow(press, source) {
  const from = dataAt(source, "point");
  if (!from && !source.hasAttribute("data-liftable")) return;
  const ghost = html("div", { class: "ghost stone", "data-stone": dataAt(source, "stone") });
  const listening = new AbortController();
  const end = () => {
    listening.abort();
    ghost.remove();
    source.classList.remove("lifted");
  };
  /** @param {PointerEvent} event */
  const carry = ({ clientX, clientY }) => {
    const distance = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    if (!ghost.isConnected && distance > DRAG_PIXELS && source.hasAttribute("data-liftable")) {
      byId("board", HTMLElement).append(ghost);
      source.classList.add("lifted");
      if (from && canLift(from)) update({ selected: from });
    }
    const board = ghost.parentElement?.getBoundingClientRect();
    if (board) ghost.style.translate = `${clientX - board.left}px ${clientY - board.top}px`;
  };
  /** @param {PointerEvent} event */
  const release = ({ clientX, clientY }) => {
    const to = dataAt(document.elementFromPoint(clientX, clientY), "point");
    // A stone that is put back stays selected: the click that follows selects it again.
    if (ghost.isConnected && to === from) update({ selected: null });
    else if (to && to !== from && (!from || source.hasAttribute("data-stone"))) {
      enqueue(() => drop(from, to));
    }
    end();
  };
  addEventListener("pointermove", carry, { signal: listening.signal });
  addEventListener("pointerup", release, { signal: listening.signal });
  addEventListener("pointercancel", end, { signal: listening.signal });
}

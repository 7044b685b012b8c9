/** Entries typed while the mouse is over the board. Each step is played at its last digit. */

import { byId } from "../dom.js";
import { enqueue, enter, mustWait } from "../game.js";
import { movesHaveOrigin, state, update } from "../state.js";

const LONGEST_ENTRY = 40;
const EDITING_KEYS = ["Backspace", "Escape"];
const MOVE_KEY = /^[\da-gx:.*$ -]$/i;
const COORDINATE = /[\da-g]/gi;
/** `$quit`, or as many keys as `$remis` has, so that a mistyped word is refused. */
const COMMAND = /\$(quit|.{5})$/i;
const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

export function listenToKeys() {
  const board = byId("board", HTMLElement);
  const reachesBoard = (/** @type {KeyboardEvent} */ event) =>
    board.matches(":hover") && !document.activeElement?.matches(TEXT_FIELD) && !isShortcut(event);

  // An Enter that follows an entry must not press whichever button was clicked last.
  let afterEntry = false;
  addEventListener("focusin", () => (afterEntry = false));
  addEventListener("keydown", (event) => {
    const { key } = event;
    const isOurs =
      key.length === 1 || EDITING_KEYS.includes(key) || (key === "Enter" && afterEntry);
    if (!isOurs || !reachesBoard(event)) return;
    event.preventDefault();
    if (key !== " ") afterEntry = key !== "Enter";
    enqueue(() => press(key));
  });
  // Some browsers press the focused button when Space comes up.
  addEventListener("keyup", (event) => {
    if (event.key === " " && reachesBoard(event)) event.preventDefault();
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
const isShortcut = (event) =>
  (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/** @param {string} key */
async function press(key) {
  const { typed } = state;
  if (key === "Escape") {
    update({ typed: "", held: [], selected: null, notice: null });
  } else if (key === "Backspace") {
    update({ typed: typed.slice(0, -1) });
  } else if (key === "Enter") {
    update({ typed: "" });
    if (typed) await enter(typed);
  } else if (typed.length < LONGEST_ENTRY && (MOVE_KEY.test(key) || typed.includes("$"))) {
    update({ typed: (typed + key).trimStart() });
  }
  await playTyped();
}

/** Plays each complete step of the typed text. More than one gathers while the engine thinks. */
export async function playTyped() {
  for (let step; !mustWait() && (step = firstStep(state.typed));) {
    update({ typed: state.typed.slice(step.length).trimStart() });
    await enter(step);
  }
}

/**
 * @param {string} typed
 * @returns {string | undefined} the shortest beginning that is a whole step
 */
const firstStep = (typed) => [...typed].map((_, last) => typed.slice(0, last + 1)).find(isStep);

/**
 * Whether `text` names as many points as the engine's legal moves do. Only the engine judges it.
 * @param {string} text
 * @returns {boolean}
 */
function isStep(text) {
  const bare = text.replaceAll(" ", "");
  if (bare.includes("$")) return COMMAND.test(bare);
  const points = movesHaveOrigin() && !/^[*x]/i.test(bare) ? 2 : 1;
  return bare.match(COORDINATE)?.length === 2 * points;
}

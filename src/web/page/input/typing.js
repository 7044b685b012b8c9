/**
 * Entries typed while the mouse is over the board. Each step is played at its last digit, so a
 * capture comes after its move has been judged, and must share that move's fate.
 */

import { byId } from "../dom.js";
import { enqueue, enter, mustWait, refuse } from "../game.js";
import { opposite, typedPoint } from "../notation.js";
import { switchesOf } from "../rules.js";
import { isOrigin, state, update } from "../state.js";
import { t } from "../translate.js";

/** @import { Side } from "../types.js" */

const LONGEST_ENTRY = 40;
/** Keys that come closer together than this belong to one entry. */
const PAUSE_MILLIS = 800;
/** Half a point that waits so long for its other half was a stray key. */
const EXPIRY_MILLIS = 1500;
const EDITING_KEYS = ["Backspace", "Escape"];
const MOVE_KEY = /^[\da-gx:.*$ -]$/i;
const COORDINATE = /[\da-g]/gi;
const CAPTURE_SIGN = /^ *[*x]/i;
const COMMANDS = ["$quit", "$remis"];
const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

/**
 * The step before, while the next point may be meant as its capture.
 * @type {{side: Side, refused: boolean, paused: boolean} | null}
 */
let previous = null;

/** Since the last pause: the steps that were played or refused, and whether a key fits no entry. */
let burst = { steps: 0, isSpoilt: false };

export function listenToKeys() {
  const board = byId("board", HTMLElement);
  const reachesBoard = (/** @type {KeyboardEvent} */ event) =>
    board.matches(":hover") &&
    !document.activeElement?.matches(TEXT_FIELD) &&
    !document.querySelector("dialog[open]") &&
    !isShortcut(event);

  /** @type {number[]} */
  let timers = [];
  addEventListener("keydown", (event) => {
    const { key } = event;
    const focused = document.activeElement;
    const isOurs =
      key.length === 1 ||
      EDITING_KEYS.includes(key) ||
      (key === "Enter" && focused === document.body);
    if (!isOurs || !reachesBoard(event)) return;
    event.preventDefault();
    if (event.repeat && key !== "Backspace") return;
    // No Enter after an entry may press whichever button had the focus.
    if (key !== " " && focused instanceof HTMLElement) focused.blur();
    enqueue(() => press(key));
    timers.forEach(clearTimeout);
    timers = [
      setTimeout(() => enqueue(endEntry), PAUSE_MILLIS),
      setTimeout(() => enqueue(dropHalfPoint), EXPIRY_MILLIS),
    ];
  });
  // Some browsers press the focused button when Space comes up.
  addEventListener("keyup", (event) => {
    if (event.key === " " && reachesBoard(event)) event.preventDefault();
  });
  addEventListener("pointerdown", () => enqueue(beginEntry));
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
const isShortcut = (event) =>
  (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

function beginEntry() {
  previous = null;
  burst = { steps: 0, isSpoilt: false };
}

/** @param {string} key */
async function press(key) {
  if (key === "Enter") dropLeftOver();
  const { typed } = state;
  if (key.length > 1) beginEntry();
  if (key === "Escape") {
    update({ typed: "", held: [], selected: null, notice: null });
  } else if (key === "Backspace") {
    update({ typed: typed.slice(0, -1) });
  } else if (key === "Enter") {
    update({ typed: "" });
    if (typed) await enter(typed);
  } else if (!MOVE_KEY.test(key) && !typed.includes("$")) {
    burst.isSpoilt = true;
    update({ typed: "" });
    refuse(() => t("refusal.malformed"));
  } else if (typed.length < LONGEST_ENTRY && !burst.isSpoilt) {
    update({ typed: (typed + key).trimStart() });
  }
  await playTyped();
}

/** Plays what was typed during the engine's turn. Keys that follow its move are a new entry. */
export async function resumeTyping() {
  if (!mustWait() && !state.typed && !previous?.refused) beginEntry();
  await playTyped();
}

/** Plays each complete step of the typed text. More than one gathers while the engine thinks. */
async function playTyped() {
  while (!mustWait() && state.typed && !mayEndEntry()) {
    const [moves = ""] = state.typed.split("$");
    const point = beginning(moves, 1);
    const needsTwo = point && isOrigin(typedPoint(point)) && !CAPTURE_SIGN.test(moves);
    const step = needsTwo ? beginning(moves, 2) : point;
    if (point && isCaptureOfPrevious(point)) dropCapture(point);
    else if (step) await playStep(step);
    else if (!state.typed.includes("$") || !(await playCommand())) return;
  }
}

const coordinates = () => state.typed.match(COORDINATE)?.length ?? 0;

/**
 * What follows a move with no mill is played only once it is too long to be that move's captures.
 * @returns {boolean} whether the typed text may be such captures
 */
function mayEndEntry() {
  if (!previous || previous.refused || previous.paused || burst.steps > 1) return false;
  const mostCaptures = switchesOf(state.study.rules).captures === "each" ? 2 : 1;
  return !state.typed.includes("$") && coordinates() < 2 * (mostCaptures + 1);
}

/**
 * @param {string} text
 * @param {number} points
 * @returns {string | undefined} the shortest beginning that names so many points
 */
function beginning(text, points) {
  const last = [...text.matchAll(COORDINATE)][2 * points - 1];
  return last && text.slice(0, last.index + 1);
}

/** @param {string} text the beginning of the typed text */
const consume = (text) => update({ typed: state.typed.slice(text.length).trimStart() });

/** @param {string} step */
async function playStep(step) {
  const before = state.view?.position;
  consume(step);
  const refused = !(await enter(step));
  if (refused) update({ typed: "" });
  burst.steps++;
  const isWhole = before?.capturesOwed || state.view?.position.capturesOwed;
  previous = before && !isWhole ? { side: before.side, refused, paused: false } : null;
}

/**
 * @param {string} point
 * @returns {boolean} whether it ends the entry before, and begins no new one
 */
function isCaptureOfPrevious(point) {
  const position = state.view?.position;
  if (!previous || position?.side !== previous.side) return false;
  const { side, refused, paused } = previous;
  const isOpposing = position.stones[typedPoint(point)] === opposite(side);
  if (!refused) return isOpposing && !paused;
  return isOpposing || CAPTURE_SIGN.test(point) || (!paused && !isOrigin(typedPoint(point)));
}

/**
 * After a refused move the reason stays, and a move that was played has closed no mill.
 * @param {string} text
 */
function dropCapture(text) {
  consume(text);
  const key = state.view?.idleMill ? "refusal.nothingToTake" : "refusal.noMill";
  if (!previous?.refused) refuse(() => `${text.trim()} – ${t(key)}`);
  previous = null;
}

/** @returns {string} the `$` word that the typed text begins with */
const typedWord = () => /^\$[\p{L} ]*/u.exec(state.typed)?.[0] ?? "";
const spelt = (/** @type {string} */ word) => word.replaceAll(" ", "").toLowerCase();
const mayBeCommand = (/** @type {string} */ word) =>
  COMMANDS.some((command) => command.startsWith(spelt(word)));

/** @returns {Promise<boolean>} whether the `$` word has been dealt with */
async function playCommand() {
  previous = null;
  consume(state.typed.slice(0, state.typed.indexOf("$")));
  const word = typedWord();
  const beginnings = [...word].map((_, last) => word.slice(0, last + 1));
  const command = beginnings.find((text) => COMMANDS.includes(spelt(text)));
  if (command) {
    consume(command);
    await enter(command);
    return true;
  }
  const isOver = word !== state.typed;
  if (isOver || !mayBeCommand(word)) refuse(() => `${word.trim()} – ${t("noCommand")}`);
  if (isOver) consume(word);
  return isOver;
}

/** Drops the keys that ran on after a step, and begin no step of their own. */
function dropLeftOver() {
  const { typed } = state;
  if (!typed || typed.includes("$") || burst.steps === 0) return;
  if (!mayEndEntry() && coordinates() > 2) return;
  if (previous && coordinates() >= 2) dropCapture(typed);
  else consume(typed);
}

/** A pause ends an entry. */
function endEntry() {
  const isNoCommand = state.typed.startsWith("$") && !mayBeCommand(typedWord());
  if (isNoCommand && !mustWait()) consume(typedWord());
  else dropLeftOver();
  if (previous) previous.paused = true;
  burst = { steps: 0, isSpoilt: false };
}

/** Only whole points wait to be gone on with. */
function dropHalfPoint() {
  if (state.typed.includes("$")) return;
  update({ typed: beginning(state.typed, Math.floor(coordinates() / 2)) ?? "" });
}

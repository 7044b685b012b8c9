/**
 * What changes the game. Each change asks the server first, so all of them run through one queue:
 * however fast the input comes, each sees the game that the one before left.
 */

import * as api from "./api.js";
import { NEW_GAME, engineToMove, isPerson, state, upTo, update } from "./state.js";
import { t } from "./translate.js";
import { errorText } from "./wording.js";

/** @import { Game, Names, State, View } from "./types.js" */

let queue = Promise.resolve();

/**
 * Runs `task` after all earlier ones. The other functions here must be called from a task.
 * @param {() => unknown} task
 */
export function enqueue(task) {
  queue = queue.then(task).then(() => undefined, report);
}

/** @param {unknown} error */
export const report = (error) => refuse(errorText(error));

/** @param {string} text */
export const refuse = (text) => update({ notice: { kind: "refusal", text } });

/**
 * @param {View} view
 * @param {number | null} cursor
 * @param {Partial<State>} [changes]
 */
function show(view, cursor, changes) {
  const whole = cursor === null ? { game: view.game, outcome: view.outcome } : {};
  update({ view, cursor, ...whole, selected: null, hint: null, notice: null, ...changes });
}

/** @type {Partial<State>} */
const NOTHING_PENDING = { typed: "", held: [], draft: null };

/** @returns {Partial<State>} the change that lets the current game be brought back */
function keptAsPrevious() {
  const { game, names } = state;
  return game.moves.length > 0 || game.start ? { previous: { game, names } } : {};
}

/** Shows the game that the tab has kept, or a new one if the engine refuses that. */
export async function resume() {
  const { game, cursor } = state;
  try {
    const whole = await api.view(game);
    const shown = cursor === null ? whole : await api.view(upTo(game, cursor));
    show(shown, cursor, { outcome: whole.outcome });
  } catch (error) {
    await replace(NEW_GAME, state.names);
    throw error;
  }
}

/**
 * Plays an entry in the shown position. In an earlier position, the game goes on from there.
 * @param {string} entry
 * @param {Partial<State>} [changes] what else changes if it is played
 * @returns {Promise<boolean>} whether it was played
 */
export async function play(entry, changes) {
  const { game, cursor } = state;
  try {
    const view = await api.view(upTo(game, cursor), entry);
    const notice = { kind: /** @type {const} */ ("info"), text: t("branched") };
    show(view, null, { ...(cursor === null ? {} : { ...keptAsPrevious(), notice }), ...changes });
    return true;
  } catch (error) {
    const [typed, reason] = [entry.trim(), errorText(error)];
    refuse(reason.startsWith(`${typed} `) ? reason : `${typed} – ${reason}`);
    return false;
  }
}

/** @returns {boolean} whether a person's entry has to wait for the engine's move */
export const mustWait = () => engineToMove() && state.settings.people !== "none";

/** @returns {boolean} whether the move is the engine's; if it always is, the person is told */
export function engineIsBusy() {
  if (engineToMove() && !mustWait()) refuse(t("pauseFirst"));
  return engineToMove();
}

/**
 * Plays a person's entry, but never as a move of the engine's.
 * @param {string} entry
 */
export async function enter(entry) {
  if (state.draft) refuse(t("setup.unfinished"));
  else if (mustWait()) update({ held: [...state.held, entry] });
  else if (entry.includes("$") || !engineIsBusy()) await play(entry);
}

/** Plays the entries that waited for the engine. A refusal drops those behind it. */
export async function playHeld() {
  for (let entry; !mustWait() && (entry = state.held[0]) !== undefined;) {
    if (!(await play(entry, { held: state.held.slice(1) }))) update({ held: [] });
  }
}

/** Takes back the last ply, and against the engine as many as make it a person's turn again. */
export async function undo() {
  const { moves, ending } = state.game;
  const enginesOnly = state.settings.people === "none";
  let count = ending ? moves.length : Math.max(moves.length - 1, 0);
  let view = await api.view(upTo(state.game, count));
  while (count > 0 && !enginesOnly && !isPerson(view.position.side)) {
    view = await api.view(upTo(state.game, --count));
  }
  show(view, null, { ...NOTHING_PENDING, paused: enginesOnly });
}

/**
 * Shows the position after `count` moves.
 * @param {number} count
 */
export async function goTo(count) {
  const cursor = count < state.game.moves.length ? Math.max(count, 0) : null;
  if (cursor === state.cursor) return;
  show(await api.view(upTo(state.game, cursor)), cursor, NOTHING_PENDING);
}

/**
 * Puts another game on the board.
 * @param {Game} game
 * @param {Names} names
 * @param {Partial<State>} [changes]
 */
export async function replace(game, names, changes) {
  const view = await api.view(game);
  show(view, null, { ...NOTHING_PENDING, ...keptAsPrevious(), names, paused: false, ...changes });
}

/**
 * Starts a game under the current rules.
 * @param {string | null} start
 */
export const begin = (start) =>
  replace({ ...state.game, start, moves: [], ending: null }, state.names);

/** Swaps the game with the one that it replaced. */
export async function bringBack() {
  if (state.previous) await replace(state.previous.game, state.previous.names);
}

/**
 * Replays the game under other rules, if it is legal there.
 * @param {Partial<Game>} rules
 */
export async function changeRules(rules) {
  show(await api.view({ ...state.game, ...rules }), null);
}

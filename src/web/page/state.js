/** The tab's one state. Views draw it, and inputs change it through `update`. */

/** @import { Game, Side, State, View } from "./types.js" */

/** @type {Game} */
export const NEW_GAME = { rules: "house", drawPlies: null, start: null, moves: [], ending: null };
export const NO_NAMES = { white: "", black: "" };

/** @type {Readonly<State>} */
export const state = {
  game: NEW_GAME,
  names: NO_NAMES,
  settings: { people: "white", skill: 8, notation: "grid", analysis: false },
  previous: null,
  cursor: null,
  view: null,
  outcome: null,
  paused: false,
  offline: false,
  typed: "",
  held: [],
  selected: null,
  hint: null,
  notice: null,
  draft: null,
  ratedMoves: [],
  history: [],
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

/**
 * Runs `react` now, and again whenever one of the values that `inputs` lists is another.
 * @param {() => unknown[]} inputs
 * @param {() => void} react
 */
export function watch(inputs, react) {
  let seen = inputs();
  watchers.push(() => {
    const now = inputs();
    if (now.every((value, index) => value === seen[index])) return;
    seen = now;
    react();
  });
  react();
}

/**
 * Like `watch`, for work that takes time: a change aborts the run before.
 * @param {() => unknown[]} inputs
 * @param {(signal: AbortSignal) => Promise<void>} work
 * @param {(error: unknown) => void} onError
 */
export function watchAndRestart(inputs, work, onError) {
  let running = new AbortController();
  watch(inputs, () => {
    running.abort();
    const { signal } = (running = new AbortController());
    work(signal).catch((error) => signal.aborted || onError(error));
  });
}

/**
 * @param {Side} side
 * @returns {boolean}
 */
export const isPerson = (side) => [side, "both"].includes(state.settings.people);

/** @returns {boolean} whether the next move is the engine's to make, now */
export function engineToMove() {
  const { view, cursor, paused, draft } = state;
  if (!view || view.outcome || cursor !== null || paused || draft) return false;
  return !isPerson(view.position.side);
}

/** @returns {string[]} the moves that a person may make now */
export const openMoves = () => (engineToMove() || state.draft ? [] : (state.view?.legal ?? []));

/** @returns {boolean} whether the moves on offer start from a point of the board */
export const movesHaveOrigin = () => state.view?.legal[0]?.includes("-") ?? false;

/**
 * Who made the move with this index.
 * @param {View} view
 * @param {number} index
 * @returns {Side}
 */
export const moverOf = (view, index) =>
  (index % 2 === 0) === (view.firstSide === "white") ? "white" : "black";

/**
 * @param {Game} game
 * @param {number | null} count
 * @returns {Game} the game's first `count` moves; all of it for `null`
 */
export const upTo = (game, count) =>
  count === null ? game : { ...game, moves: game.moves.slice(0, count), ending: null };

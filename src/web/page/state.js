/** The tab's one state. Views draw it, and inputs change it through `update`. */

import { newStudy } from "./study.js";

/** @import { Side, State, View } from "./types.js" */

export const USUAL_SETUP = { rules: "house", drawPlies: null, start: null };
const NO_NAMES = { white: "", black: "" };
const study = newStudy(USUAL_SETUP, "white", NO_NAMES);

/** @type {Readonly<State>} */
export const state = {
  study,
  node: study.root,
  live: study.root,
  view: null,
  settings: { people: "white", skill: 8, notation: "grid", analysis: false, names: NO_NAMES },
  trouble: null,
  atRisk: false,
  typed: "",
  held: [],
  selected: null,
  hint: null,
  notice: null,
  draft: null,
  draftView: null,
  analysis: null,
  review: { scores: new Map(), mistakes: new Map(), complete: false },
  lesson: null,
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
export const isPerson = (side) => [side, "both"].includes(state.study.people);

/** @returns {boolean} whether the shown position has a move to make, on the engine's side */
export function isEnginesTurn() {
  const { view, draft, lesson } = state;
  return view !== null && !view.outcome && !draft && !lesson && !isPerson(view.position.side);
}

/** @returns {boolean} whether the next move is the engine's to make, now */
export const engineToMove = () => isEnginesTurn() && state.node === state.live;

/** @returns {string[]} the moves that a person may make now */
export const openMoves = () => (engineToMove() || state.draft ? [] : (state.view?.legal ?? []));

/** @returns {boolean} whether the moves on offer start from a point of the board */
export const movesHaveOrigin = () => state.view?.legal[0]?.includes("-") ?? false;

/** @returns {View | null} of the set-up while there is one, else of the game */
export const shownView = () => (state.draft ? state.draftView : state.view);

/**
 * Who makes the move that leads to this depth of the tree.
 * @param {number} depth
 * @returns {Side}
 */
export const moverAt = (depth) =>
  (depth % 2 === 1) === (state.view?.firstSide !== "black") ? "white" : "black";

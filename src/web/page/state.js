/** The tab's one state. Views draw it, and inputs change it through `update`. */

import { SIDES } from "./notation.js";
import { isGivenUp, newStudy } from "./study.js";

/** @import { Choice, Side, State, View } from "./types.js" */

/** @type {Choice} */
export const USUAL = { rules: "house", people: "white", skill: 8, names: { white: "", black: "" } };
const study = newStudy(USUAL, null);

/** @type {Readonly<State>} */
export const state = {
  study,
  node: study.root,
  live: study.root,
  view: null,
  settings: { ...USUAL, notation: "grid", analysis: false },
  panel: "play",
  trouble: null,
  values: "coming",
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
export const isPerson = (side) => state.study.engines[side] === undefined;

/** @returns {Side[]} the sides that people play */
export const people = () => SIDES.filter(isPerson);

/** @returns {boolean} whether the shown position has a move to make, on the engine's side */
export function isEnginesTurn() {
  const { view, node, draft, lesson } = state;
  if (!view || view.outcome || isGivenUp(node) || draft || lesson) return false;
  return !isPerson(view.position.side);
}

/** @returns {boolean} whether the next move is the engine's to make, now */
export const engineToMove = () => isEnginesTurn() && state.node === state.live;

/** @returns {string[]} what a person may do now: place, move, or take one stone */
export function openSteps() {
  const { view, node, draft, lesson } = state;
  const isClosed = lesson ? lesson.stage !== "ask" : engineToMove() || isGivenUp(node);
  return isClosed || draft ? [] : (view?.steps ?? []);
}

/**
 * With stones in hand a side may be allowed to slide too; then its own stone begins a slide.
 * @param {string} point
 * @returns {boolean} whether a step that begins with this point needs a second one
 */
export function isOrigin(point) {
  if (!state.view || state.view.position.capturesOwed > 0) return false;
  const { stones, hands, side } = state.view.position;
  const maySlide = state.view.steps.some((step) => step.includes("-"));
  return hands[side] === 0 || (maySlide && stones[point] === side);
}

/** @returns {string} of the set-up while there is one, else of the game */
export const shownRules = () => (state.draft ?? state.study).rules;

/** @returns {View | null} of the set-up while there is one, else of the game */
export const shownView = () => (state.draft ? state.draftView : state.view);

/**
 * Who makes the move that leads to this depth of the tree.
 * @param {number} depth
 * @returns {Side}
 */
export const moverAt = (depth) =>
  (depth % 2 === 1) === (state.view?.firstSide !== "black") ? "white" : "black";

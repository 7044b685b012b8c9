/** While the analysis is on: scores for the shown position's moves, and the engine's review. */

import * as api from "./api.js";
import { report } from "./game.js";
import { moverAt, shownView, state, update, watch, watchAndRestart } from "./state.js";
import { gameAt } from "./study.js";
import { lineEnd, lineThrough, pathTo } from "./tree.js";

/** @import { Mistake, Node, Review, Side } from "./types.js" */

const LOOKS_MILLIS = [200, 1500];

/**
 * The review of each line, by its last move, as far as it has come.
 * @type {WeakMap<Node, Review>}
 */
let reviews = new WeakMap();

export function startAnalysis() {
  const isOn = () => state.settings.analysis && !state.lesson;
  watchAndRestart(
    () => [shownView(), isOn(), state.values],
    (signal) => rateMoves(isOn(), signal),
    report,
  );
  watch(
    () => [state.values === "missing"],
    () => (reviews = new WeakMap()),
  );
  watchAndRestart(
    () => [isOn(), state.draft === null, state.view === null, reviews, ...lines()],
    async (signal) => void (isOn() && state.view && !state.draft && (await review(signal))),
    report,
  );
}

/** @type {(isOn: boolean, signal: AbortSignal) => Promise<void>} */
async function rateMoves(isOn, signal) {
  const view = shownView();
  update({ analysis: null });
  if (!isOn || !view || view.outcome) return;
  for (const millis of LOOKS_MILLIS) {
    update({ analysis: await api.analyse({ game: view.game, millis }, signal) });
  }
}

/** @returns {Node[]} the last moves of the main line and of the shown one */
const lines = () => [lineEnd(state.study.root), lineEnd(state.node)];

/** @param {AbortSignal} signal */
async function review(signal) {
  showReviews();
  for (const last of lines()) {
    const nodes = pathTo(last);
    while (!reviews.get(last)?.complete) {
      const { verdicts, marks, complete } = await api.review(gameAt(state.study, last), signal);
      const found = { scores: new Map(), mistakes: new Map(), complete };
      verdicts.forEach((verdict, at) => found.scores.set(nodes.at(at - verdicts.length), verdict));
      for (const { change, ...mark } of marks) {
        found.mistakes.set(nodes[mark.ply], { ...mark, ...change, node: nodes[mark.ply] });
      }
      reviews.set(last, found);
      showReviews();
    }
  }
}

/** The main line keeps its own marks while a variation is shown. */
function showReviews() {
  const known = lines().map((last) => reviews.get(last));
  const complete = known.every((review) => review?.complete);
  // While a game goes on, its graph stays until the new review has come as far.
  const scores = new Map(complete ? [] : state.review.scores);
  const mistakes = new Map(complete ? [] : state.review.mistakes);
  for (const review of known.reverse()) {
    for (const [node, score] of review?.scores ?? []) {
      const mistake = review?.mistakes.get(node);
      scores.set(node, score);
      if (mistake) mistakes.set(node, mistake);
      else mistakes.delete(node);
    }
  }
  update({ review: { scores, mistakes, complete } });
}

/**
 * @param {Side} side
 * @returns {Mistake[]} those of the shown line
 */
export const mistakesOf = (side) =>
  lineThrough(state.node)
    .filter((node) => moverAt(node.depth) === side)
    .flatMap((node) => state.review.mistakes.get(node) ?? []);

/** While the analysis is on: scores for the shown position's moves, then a review of its line. */

import * as api from "./api.js";
import { report } from "./game.js";
import { moverAt, shownView, state, update, watch, watchAndRestart } from "./state.js";
import { gameAt } from "./study.js";
import { completed } from "./transport.js";
import { lineThrough } from "./tree.js";

/** @import { Analysis, Mistake, Node, Review, Score, Side, Value, View } from "./types.js" */

const FIRST_LOOK_MILLIS = 200;
const CLOSER_LOOK_MILLIS = 1500;
const REVIEW_MILLIS = 80;
const SUSPECT_MILLIS = 500;
/** As in `muehle analyse`: from this estimate on, a game counts as won. */
const WINNING_CP = 150;
/** Estimates closer than this say nothing about which move is better. */
const NOTABLE_CP = 40;
const RANKS = { loss: -1, draw: 0, win: 1 };

export function startAnalysis() {
  const forget = () =>
    update({ review: { scores: new Map(), mistakes: new Map(), complete: false } });
  watch(() => [state.study.root, state.study.rules, state.study.drawPlies], forget);
  completed.then(forget);
  watchAndRestart(
    () => [shownView(), state.settings.analysis, state.review.scores, state.lesson === null],
    analyse,
    report,
  );
}

/** @param {AbortSignal} signal */
async function analyse(signal) {
  const view = shownView();
  const line = state.draft ? [] : lineThrough(state.node);
  const { scores, mistakes } = state.review;
  const complete = line.every((node) => mistakes.has(node));
  update({ analysis: null, review: { scores, mistakes, complete } });
  if (!view || !state.settings.analysis || state.lesson) return;
  await rateMoves(view, FIRST_LOOK_MILLIS, signal);
  // Backwards, so that what the engine found out about a position helps it in the one before.
  for (const node of line.reverse().filter((node) => !mistakes.has(node))) {
    mistakes.set(node, await judge(node, scores, signal));
    update({ review: { scores, mistakes, complete: false } });
  }
  update({ review: { scores, mistakes, complete: true } });
  await rateMoves(view, CLOSER_LOOK_MILLIS, signal);
}

/**
 * @param {View} view
 * @param {number} millis
 * @param {AbortSignal} signal
 */
async function rateMoves({ game, outcome }, millis, signal) {
  if (!outcome) update({ analysis: await api.analyse({ game, millis, everyMove: true }, signal) });
}

/**
 * Scores the positions around the move of `node`. If it seems to lose value, one search of all
 * moves decides: two searches can differ merely because the later one sees further.
 * @param {Node} node
 * @param {Review["scores"]} scores
 * @param {AbortSignal} signal
 * @returns {Promise<Mistake | null>}
 */
async function judge(node, scores, signal) {
  /** @type {(at: Node, millis: number, everyMove: boolean) => Promise<Analysis>} */
  const search = async (at, millis, everyMove) => {
    const game = { ...gameAt(state.study, at), ending: null };
    const found = await api.analyse({ game, millis, everyMove }, signal);
    scores.set(at, found);
    return found;
  };
  const side = moverAt(node.depth);
  const glance = async (/** @type {Node} */ at) =>
    scoreFor(side, scores.get(at) ?? (await search(at, REVIEW_MILLIS, false)));
  const after = await glance(node);
  if (!node.parent || !isWorse(after, await glance(node.parent))) return null;

  const closer = await search(node.parent, SUSPECT_MILLIS, true);
  const [best] = closer.moves;
  const searched = closer.moves.find(({ move }) => move === node.move)?.score;
  if (!best || !searched || best.move === node.move) return null;
  const played = searched.kind === "estimate" && after.kind !== "estimate" ? after : searched;
  if (!isWorse(played, best.score)) return null;
  const holds = closer.moves.filter(
    ({ move, score }) => move !== node.move && !isWorse(score, best.score),
  );
  return {
    node,
    better: best.move,
    holding: holds.map(({ move }) => move),
    from: valueOf(best.score),
    to: valueOf(played),
    proven: [scoreFor(side, closer), played].every(({ kind }) => kind !== "estimate"),
  };
}

/**
 * @param {Side} side
 * @param {Analysis} analysis
 * @returns {Score}
 */
function scoreFor(side, { whiteScore: score }) {
  if (side === "white" || score.kind === "draw") return score;
  if (score.kind === "estimate") return { kind: "estimate", cp: -score.cp };
  return { ...score, kind: score.kind === "win" ? "loss" : "win" };
}

/**
 * @param {Score} score
 * @returns {Value} the proven value, or the one that the estimate suggests
 */
function valueOf(score) {
  if (score.kind !== "estimate") return score.kind;
  return Math.abs(score.cp) < WINNING_CP ? "draw" : score.cp > 0 ? "win" : "loss";
}

/**
 * @param {Score} a
 * @param {Score} b
 * @returns {boolean} whether `a` has a lower value than `b`, by more than a search's noise
 */
function isWorse(a, b) {
  const isClose = a.kind === "estimate" && b.kind === "estimate" && b.cp - a.cp < NOTABLE_CP;
  return RANKS[valueOf(a)] < RANKS[valueOf(b)] && !isClose;
}

/**
 * @param {Side} side
 * @returns {Mistake[]} those found so far in the shown line
 */
export const mistakesOf = (side) =>
  lineThrough(state.node)
    .filter((node) => moverAt(node.depth) === side)
    .flatMap((node) => state.review.mistakes.get(node) ?? []);

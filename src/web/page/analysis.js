/** While the analysis is on: scores for the shown position's moves, then for the whole game. */

import * as api from "./api.js";
import { report } from "./game.js";
import { state, upTo, update, watchAndRestart } from "./state.js";

/** @import { Game, View } from "./types.js" */

const FIRST_LOOK_MILLIS = 200;
const CLOSER_LOOK_MILLIS = 1500;
const HISTORY_MILLIS = 80;

/** The game that `state.history` belongs to. */
let scored = state.game;

export function startAnalysis() {
  watchAndRestart(() => [state.view, state.settings.analysis], analyse, report);
}

/** @param {AbortSignal} signal */
async function analyse(signal) {
  const { view, game } = state;
  const history = state.history.slice(0, sharedPositions(scored, game));
  scored = game;
  update({ ratedMoves: [], history });
  if (!view || !state.settings.analysis) return;
  await rateMoves(view, FIRST_LOOK_MILLIS, signal);
  await completeHistory(game, signal);
  await rateMoves(view, CLOSER_LOOK_MILLIS, signal);
}

/**
 * @param {View} view
 * @param {number} millis
 * @param {AbortSignal} signal
 */
async function rateMoves({ game, outcome }, millis, signal) {
  if (outcome) return;
  const { moves } = await api.analyse({ game, millis, everyMove: true }, signal);
  update({ ratedMoves: moves });
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function completeHistory(game, signal) {
  while (state.history.length <= game.moves.length) {
    const search = { game: upTo(game, state.history.length), millis: HISTORY_MILLIS };
    const { whiteScore } = await api.analyse({ ...search, everyMove: false }, signal);
    update({ history: [...state.history, whiteScore] });
  }
}

/**
 * @param {Game} a
 * @param {Game} b
 * @returns {number} how many positions the games have in common, from the first on
 */
function sharedPositions(a, b) {
  if (a.rules !== b.rules || a.drawPlies !== b.drawPlies || a.start !== b.start) return 0;
  const fork = a.moves.findIndex((move, index) => move !== b.moves[index]);
  return (fork < 0 ? a.moves.length : fork) + 1;
}

/** The engine's answers in the reader's language and notation. */

import { Refused } from "./api.js";
import { opposite, parts, written } from "./notation.js";
import { isPerson, state } from "./state.js";
import { isKey, language, t } from "./translate.js";

/** @import { Outcome, Score, Side } from "./types.js" */

const CP_PER_STONE = 100;
const stones = new Intl.NumberFormat(language, {
  signDisplay: "exceptZero",
  minimumFractionDigits: 2,
});

/**
 * @param {string} token a point or a move
 * @returns {string}
 */
export const moveName = (token) => written(token, state.settings.notation);

/**
 * @param {Side} side
 * @returns {string}
 */
export function playerName(side) {
  if (!isPerson(side)) return t("engineAt", state.settings.skill);
  return state.names[side].trim() || t(side);
}

/**
 * A move as a sentence, for screen readers.
 * @param {Side} side
 * @param {string} token
 * @returns {string}
 */
export function spokenMove(side, token) {
  const { from, to, capture } = parts(token);
  const sentences = [
    to && !from && t("spoken.places", t(side), moveName(to)),
    to && from && t("spoken.moves", t(side), moveName(from), moveName(to)),
    capture && t("spoken.takes", t(side), moveName(capture)),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Outcome} outcome
 * @returns {{headline: string, detail: string}}
 */
export function outcomeText({ winner, reason }) {
  const key = `end.${reason}`;
  return {
    headline: winner ? t("wins", t(winner)) : t("drawn"),
    detail: isKey(key) ? t(key, winner ? t(opposite(winner)) : "") : reason,
  };
}

/**
 * @param {Score} score
 * @returns {string}
 */
export function scoreText(score) {
  if (score.kind === "estimate") return stones.format(score.cp / CP_PER_STONE);
  const value = t(`value.${score.kind}`);
  return score.turns ? t("value.in", value, score.turns) : value;
}

/**
 * A score from White's view, short enough for the move list.
 * @param {Score} score
 * @returns {string}
 */
export const whiteScoreText = (score) =>
  score.kind === "estimate" ? scoreText(score) : { win: "1-0", draw: "½", loss: "0-1" }[score.kind];

/**
 * @param {unknown} error
 * @returns {string}
 */
export function errorText(error) {
  if (!(error instanceof Refused)) return error instanceof Error ? error.message : String(error);
  const { code, details, text, ply } = error.refusal;
  const key = `refusal.${code}`;
  const named = details.map((detail) =>
    detail === "white" || detail === "black" ? t(detail) : moveName(detail),
  );
  const reason = isKey(key) ? t(key, ...(code === "noSuchPoint" ? details : named)) : text;
  return ply === null ? reason : t("refusal.atPly", ply, reason);
}

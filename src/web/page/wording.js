/** The engine's answers in the reader's language and notation. */

import { Refused } from "./api.js";
import { readerDe } from "./lang/reader-de.js";
import { SIDES, opposite, parts, written } from "./notation.js";
import { isPerson, moverAt, state } from "./state.js";
import { nameOf } from "./study.js";
import { filled, isKey, language, t } from "./translate.js";

/** @import { Mistake, Node, Outcome, Remark, Score, Side } from "./types.js" */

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
  return nameOf(state.study, side).trim() || t(side);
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
 * @param {Node} node
 * @returns {string} `7.` for White's move, `7…` for Black's
 */
export function moveNumber({ depth }) {
  const skipped = moverAt(1) === "black" ? 1 : 0;
  return `${Math.ceil((depth + skipped) / 2)}${moverAt(depth) === "white" ? "." : "…"}`;
}

/**
 * @param {Mistake} mistake
 * @returns {string} what the move gave away
 */
export function mistakeText({ node, from, to, proven }) {
  const change = t(
    from === "draw" ? "mistake.draw" : to === "draw" ? "mistake.win" : "mistake.all",
  );
  return t(proven ? "mistake.proven" : "mistake.likely", moveName(node.move), change);
}

/**
 * @param {string} name
 * @returns {string}
 */
export function rulesName(name) {
  const key = `rules.${name}`;
  return isKey(key) ? t(key) : name;
}

/** The codes whose details are the user's own text. */
const VERBATIM = ["noSuchPoint", "no-such-point", "positionText", "failed"];

/**
 * @param {Pick<Remark, "code" | "details" | "text">} cause
 * @returns {string}
 */
function causeText({ code, details, text }) {
  const name = (/** @type {string} */ detail) => {
    const side = SIDES.find((side) => side === detail.toLowerCase());
    return side ? t(side) : code === "assumed-rules" ? rulesName(detail) : moveName(detail);
  };
  const named = VERBATIM.includes(code) ? details : details.map(name);
  if (code === "tooManyStones") named.push(String(state.view?.stonesEach ?? "?"));
  const [key, german] = [`refusal.${code}`, language === "de" && readerDe[code]];
  return isKey(key) ? t(key, ...named) : german ? filled(german, named) : text;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function errorText(error) {
  if (!(error instanceof Refused)) return error instanceof Error ? error.message : String(error);
  const reason = causeText(error.refusal);
  return error.refusal.ply === null ? reason : t("refusal.atPly", error.refusal.ply, reason);
}

/**
 * @param {string} entry
 * @param {unknown} error
 * @returns {string}
 */
export function entryRefusal(entry, error) {
  const [typed, reason] = [entry.trim(), errorText(error)];
  return reason.startsWith(`${typed} `) ? reason : `${typed} – ${reason}`;
}

/**
 * A fault or a note of the reader, with its place in the text.
 * @param {Remark} remark
 * @returns {string}
 */
export function faultText(remark) {
  const { game, line, turn, quote } = remark;
  const place = [
    game && t("place.game", game),
    line && t("place.line", line),
    turn && t("place.move", turn.number, t(turn.side)),
    quote && t("place.quote", quote),
  ];
  return [place.filter(Boolean).join(", "), causeText(remark)].filter(Boolean).join(": ");
}

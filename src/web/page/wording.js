/** The engine's answers in the reader's language and notation. */

import { Refused } from "./api.js";
import { readerDe } from "./lang/reader-de.js";
import { SIDES, opposite, parts, written } from "./notation.js";
import { catalog, rulesName } from "./rules.js";
import { moverAt, state } from "./state.js";
import { nameOf } from "./study.js";
import { filled, isKey, language, t } from "./translate.js";

/** @import { Mistake, Node, Outcome, Remark, Side, Verdict } from "./types.js" */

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
  if (state.draft) return t(side);
  const skill = state.study.engines[side];
  if (skill !== undefined) return t("engineAt", skill);
  return nameOf(state.study, side).trim() || t(side);
}

/**
 * A move as a sentence, for screen readers.
 * @param {Side} side
 * @param {string} token
 * @returns {string}
 */
export function spokenMove(side, token) {
  const { from, to, captures } = parts(token);
  const sentences = [
    to && !from && t("spoken.places", t(side), moveName(to)),
    to && from && t("spoken.moves", t(side), moveName(from), moveName(to)),
    ...captures.map((point) => t("spoken.takes", t(side), moveName(point))),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Outcome} outcome
 * @returns {{headline: string, detail: string}}
 */
export function outcomeText({ score, reason }) {
  const winner = SIDES[["1-0", "0-1"].indexOf(score)];
  const key = `end.${reason}`;
  return {
    headline: winner ? t("wins", t(winner)) : t("drawn"),
    detail: t(isKey(key) ? key : "end.recorded", winner ? t(opposite(winner)) : ""),
  };
}

/**
 * @param {string | undefined} result
 * @returns {string}
 */
export const resultText = (result) => result?.replaceAll("1/2", "½") ?? "";

/**
 * @param {string} date as PGN writes it, where parts may be unknown
 * @returns {string}
 */
export function dateText(date) {
  const [, year, month, day] = /^(\d{4})\.(\d\d?)\.(\d\d?)$/.exec(date)?.map(Number) ?? [];
  if (!year || !month || !day) return date.replace(/\.\?+/g, "");
  return new Date(year, month - 1, day).toLocaleDateString(language, { dateStyle: "medium" });
}

/**
 * @param {Verdict} verdict
 * @returns {string}
 */
export function scoreText({ score, value, proven }) {
  if (!proven) return stones.format((score.cp ?? 0) / CP_PER_STONE);
  const name = t(`value.${value}`);
  return score.mate ? t("value.in", name, Math.abs(score.mate)) : name;
}

/**
 * A verdict from White's view, short enough for the move list.
 * @param {Verdict} verdict
 * @returns {string}
 */
export const whiteScoreText = (verdict) =>
  verdict.proven ? { win: "1-0", draw: "½", loss: "0-1" }[verdict.value] : scoreText(verdict);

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

/** The codes whose details are the user's own text. */
const VERBATIM = ["noSuchPoint", "no-such-point", "positionText", "rules", "failed"];

/**
 * @param {Pick<Remark, "code" | "details" | "text">} cause
 * @returns {string}
 */
function causeText({ code, details, text }) {
  const faulty = code === "rules" && catalog.switches.find((it) => text.startsWith(`${it.name} `));
  if (faulty)
    return t("refusal.switch", faulty.name, faulty.range?.join("–") ?? faulty.words.join(", "));
  const name = (/** @type {string} */ detail) => {
    const side = SIDES.find((side) => side === detail.toLowerCase());
    return side
      ? t(side)
      : ["assumed-rules", "otherRules"].includes(code)
        ? rulesName(detail)
        : moveName(detail);
  };
  const named = VERBATIM.includes(code) ? details : details.map(name);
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
    turn && t("place.move", turn[0], t(turn[1])),
    quote && t("place.quote", quote),
  ];
  return [place.filter(Boolean).join(", "), causeText(remark)].filter(Boolean).join(": ");
}

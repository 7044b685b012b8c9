/** Games in the forms in which earlier versions of the page stored them. */

import { SIDES } from "./notation.js";
import { nameOf, withName } from "./study.js";
import { t } from "./translate.js";
import { lineEnd, unflatten } from "./tree.js";

/** @import { Choice, End, Names, Ply, Study } from "./types.js" */

/**
 * @typedef {{rules: string, drawPlies: number | null, start: string | null, playsOn?: boolean}} Setup
 * @typedef {{ending?: string | null, result?: string, termination?: string}} OldEnd
 *
 * In a tab of version 1.
 * @typedef {{game: Setup & {moves: string[], ending?: string | null}, names: Names}} Line
 *
 * In a tab of version 2, and in the list of games of version 1.
 * @typedef {object} Fields
 * @property {Choice["people"]} people
 * @property {Study["engines"]} engines the skill at which the engine last moved
 * @property {string} score
 * @property {(Omit<Ply, "end"> & {end?: OldEnd | null})[]} plies
 * @typedef {Setup & Fields & Pick<Study, "tags" | "loaded">} OldStudy
 */

/**
 * @param {string} id
 * @param {OldStudy} old
 * @param {number} usualSkill for an engine that has not moved yet
 * @returns {Study}
 */
export function upgradedStudy(id, old, usualSkill) {
  const { start, tags, loaded, drawPlies } = old;
  const changes = [drawPlies !== null && `draw=${drawPlies}`, old.playsOn && "repetition=no"];
  const rules = [old.rules, ...changes].filter(Boolean).join(",");
  const root = unflatten(old.plies.map((ply) => ({ ...ply, end: upgradedEnd(ply.end) })));
  // It serves the list of games until the engine has worked the results out.
  if (old.score !== "*") lineEnd(root).outcome = { score: old.score, reason: "" };
  /** @type {Study} */
  let study = { id, rules, start, tags, loaded, root, engines: {}, removed: [], unchecked: true };
  for (const side of SIDES) {
    const isEngine = ![side, "both"].includes(old.people);
    const skill = old.engines[side] ?? usualSkill;
    if (isEngine) study.engines[side] = skill;
    const hasEnginesName = isEngine ? !loaded : side in old.engines && !nameOf(study, side);
    if (hasEnginesName) study = withName(study, side, t("engineAt", skill));
  }
  return study;
}

/**
 * A `$quit` has no result yet: the engine knows who was to move.
 * @param {OldEnd | null | undefined} end
 * @returns {End | undefined}
 */
function upgradedEnd(end) {
  if (!end) return undefined;
  const { ending, result = "", termination = "" } = end;
  if (ending === "$remis") return { result: "1/2-1/2", termination: "agreement" };
  return { result, termination: ending ? "resignation" : termination };
}

/**
 * @param {Line} line
 * @param {Choice["people"]} people
 * @returns {OldStudy}
 */
export function lineAsStudy({ game: { moves, ending, ...setup }, names }, people) {
  const plies = ["", ...moves].map((move, index) => ({
    parent: index - 1,
    move,
    end: ending && index === moves.length ? { ending } : null,
  }));
  /** @type {Study["tags"]} */
  const tags = [
    ["White", names.white],
    ["Black", names.black],
  ];
  return { ...setup, plies, tags, people, engines: {}, score: "*", loaded: false };
}

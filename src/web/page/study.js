/** A game with its rules, players, tags and tree, and its way to and from requests and storage. */

import { SIDES } from "./notation.js";
import { t } from "./translate.js";
import { attach, flatten, movesTo, unflatten } from "./tree.js";

/** @import { Choice, Game, Node, Side, StoredStudy, Study, Tree } from "./types.js" */

const NAME_TAGS = { white: "White", black: "Black" };

/** The reasons for the two ends that players declare. */
export const DECLARED = ["resignation", "agreement"];

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @returns {string} as PGN writes a date */
function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}

/**
 * A game that is played here.
 * @param {Choice} choice
 * @param {string | null} start
 * @returns {Study}
 */
export function newStudy(choice, start) {
  const empty = { id: newId(), root: attach(null, {}), loaded: false, engines: {}, removed: [] };
  return withPlayers({ ...empty, rules: choice.rules, start, tags: [["Date", today()]] }, choice);
}

/**
 * A game that was read. People take both sides, as it is there to be looked at.
 * @param {Tree} tree
 * @returns {Study}
 */
export function loadedStudy({ plies, ...rest }) {
  return { ...rest, id: newId(), root: unflatten(plies), loaded: true, engines: {}, removed: [] };
}

/**
 * @param {Study} study
 * @param {Omit<Choice, "rules">} players
 * @returns {Study}
 */
export function withPlayers(study, { people, skill, names }) {
  /** @type {Study} */
  let changed = { ...study, engines: {} };
  for (const side of SIDES) {
    const isEngine = ![side, "both"].includes(people);
    if (isEngine) changed.engines[side] = skill;
    changed = withName(changed, side, isEngine ? t("engineAt", skill) : names[side].trim());
  }
  return changed;
}

/**
 * @param {Study} study
 * @param {number} usualSkill for a game between people
 * @returns {Choice}
 */
export function choiceOf(study, usualSkill) {
  const { rules, engines } = study;
  const [one, other] = SIDES.filter((side) => engines[side] === undefined);
  const name = (/** @type {Side} */ side) => (side in engines ? "" : nameOf(study, side));
  return {
    rules,
    people: other ? "both" : (one ?? "none"),
    skill: engines.white ?? engines.black ?? usualSkill,
    names: { white: name("white"), black: name("black") },
  };
}

/**
 * @param {string} name
 * @returns {(tag: [string, string]) => boolean}
 */
const isNamed = (name) => (tag) => tag[0].toLowerCase() === name.toLowerCase();

/**
 * @param {Pick<Study, "tags">} study
 * @param {string} name
 * @returns {string} empty for a value that is missing or unknown
 */
export const tag = ({ tags }, name) => tags.find(isNamed(name))?.[1].replace(/^[?.]+$/, "") ?? "";

/**
 * @param {Study} study
 * @param {Side} side
 * @param {string} name empty for none
 * @returns {Study}
 */
export function withName(study, side, name) {
  const tags = study.tags.filter((other) => !isNamed(NAME_TAGS[side])(other));
  return { ...study, tags: name ? [...tags, [NAME_TAGS[side], name]] : tags };
}

/**
 * @param {Pick<Study, "tags">} study
 * @param {Side} side
 * @returns {string}
 */
export const nameOf = (study, side) => tag(study, NAME_TAGS[side]);

/**
 * @param {Node} node
 * @returns {boolean} whether a resignation or an agreed draw ends the game there
 */
export const isGivenUp = (node) => DECLARED.includes(node.end?.termination ?? "");

/**
 * The game up to `node`, as the engine is asked about it.
 * @param {Study} study
 * @param {Node} node
 * @returns {Game}
 */
export const gameAt = ({ rules, start }, node) => ({ rules, start, moves: movesTo(node) });

/**
 * All that a saved game holds. One with no date gets today's.
 * @param {Study} study
 * @returns {Tree}
 */
export function toTree({ rules, start, tags, root }) {
  /** @type {Study["tags"]} */
  const dated = tags.some(isNamed("Date")) ? tags : [...tags, ["Date", today()]];
  return { rules, start, tags: dated, plies: flatten(root) };
}

/**
 * @param {Study} study
 * @returns {boolean} whether there is nothing in it to keep
 */
export const isBlank = ({ root, start, loaded, removed }) =>
  !loaded && !start && [root.children, root.comments, removed].every((list) => list.length === 0);

/**
 * @param {Study} study
 * @returns {StoredStudy}
 */
export function toStored({ rules, start, engines, loaded, tags, root, removed, unchecked }) {
  return { rules, start, engines, loaded, tags, plies: flatten(root), removed, unchecked };
}

/**
 * @param {string} id
 * @param {StoredStudy} stored
 * @returns {Study}
 */
export const fromStored = (id, { plies, ...rest }) => ({ ...rest, id, root: unflatten(plies) });

/** A game with its tree and tags, and its way to and from the engine's requests and storage. */

import { SIDES } from "./notation.js";
import { t } from "./translate.js";
import { allNodes, attach, flatten, grow, lineEnd, pathTo, unflatten } from "./tree.js";

/** @import { Game, Names, Node, Pgn, Setup, Side, StoredStudy, Study } from "./types.js" */

const NAME_TAGS = { white: "White", black: "Black" };
const TERMINATION = "Termination";
const UNFINISHED = "*";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @returns {string} as PGN writes a date */
function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}

/**
 * A game that is played here.
 * @param {Setup & Partial<Game>} game
 * @param {Study["people"]} people
 * @param {Names} names
 * @returns {Study}
 */
export function newStudy({ rules, drawPlies, start, moves = [], ending }, people, names) {
  const root = attach(null, {});
  const last = moves.reduce(grow, root);
  if (ending) last.end = { ending };
  /** @type {Study["tags"]} */
  const tags = [["Date", today()]];
  const origin = { id: newId(), loaded: false, people, engines: {}, score: UNFINISHED };
  const study = { ...origin, rules, drawPlies, start, tags, root };
  return SIDES.reduce((named, side) => withName(named, side, names[side]), study);
}

/**
 * A game that was read. People take both sides, as it is there to be looked at.
 * @param {Pgn} record
 * @returns {Study}
 */
export function loadedStudy({ game, tags, result, plies }) {
  const { rules, drawPlies, start, ending, playsOn } = game;
  const origin = { id: newId(), loaded: true, playsOn, engines: {}, score: result };
  const root = unflatten(plies);
  /** @type {Study} */
  const study = { ...origin, people: "both", rules, drawPlies, start, tags, root };
  if (result === UNFINISHED) return study;
  // The result and its reason belong to the line that they end, whichever becomes the main one.
  lineEnd(root).end = { ending, result, termination: tag(study, TERMINATION) };
  return withTag(study, TERMINATION, "");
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
 * @param {string} name
 * @param {string} value empty to remove the tag
 * @returns {Study}
 */
function withTag(study, name, value) {
  const tags = study.tags.filter((other) => !isNamed(name)(other));
  return { ...study, tags: value ? [...tags, [name, value]] : tags };
}

/**
 * @param {Study} study
 * @param {Side} side
 * @param {string} name
 * @returns {Study}
 */
export const withName = (study, side, name) => withTag(study, NAME_TAGS[side], name);

/**
 * @param {Pick<Study, "tags">} study
 * @param {Side} side
 * @returns {string}
 */
export const nameOf = (study, side) => tag(study, NAME_TAGS[side]);

/**
 * Who played `side`: the engine if it did so on the main line, else whoever is named.
 * @param {Pick<Study, "tags" | "engines">} study
 * @param {Side} side
 * @returns {string}
 */
export function recordedName(study, side) {
  const skill = study.engines[side];
  return skill === undefined ? nameOf(study, side).trim() : t("engineAt", skill);
}

/**
 * The game up to `node`, as the engine is asked about it.
 * @param {Study} study
 * @param {Node} node
 * @returns {Game}
 */
export function gameAt(study, node) {
  const { rules, drawPlies, start, playsOn } = study;
  const moves = pathTo(node).flatMap(({ move }) => move || []);
  return { rules, drawPlies, start, moves, ending: node.end?.ending ?? null, playsOn };
}

/**
 * All that a saved game holds. PGN has one result, so that of a variation becomes a comment.
 * @param {Study} study
 * @returns {Pgn}
 */
export function toPgn(study) {
  const last = lineEnd(study.root);
  const end = last.end ?? study.root.end;
  let tagged = end?.termination ? withTag(study, TERMINATION, end.termination) : study;
  for (const side of SIDES) tagged = withName(tagged, side, recordedName(study, side));
  if (!study.tags.some(isNamed("Date"))) tagged = withTag(tagged, "Date", today());
  const nodes = allNodes(study.root);
  const plies = flatten(study.root).map(({ end: own, ...ply }, index) => {
    if (!own || own === end) return ply;
    const remark = [own.result ?? own.ending, own.termination].filter(Boolean).join(" ");
    return { ...ply, comments: [...(nodes[index]?.comments ?? []), remark] };
  });
  return { game: gameAt(study, last), tags: tagged.tags, result: end?.result ?? UNFINISHED, plies };
}

/**
 * @param {Study} study
 * @returns {boolean} whether there is nothing in it to keep
 */
export const isBlank = ({ root, start, loaded }) =>
  !loaded && !start && root.children.length === 0 && root.comments.length === 0;

/**
 * @param {Study} study
 * @returns {StoredStudy}
 */
export function toStored(study) {
  const { loaded, people, engines, score, rules, drawPlies, start, playsOn, tags, root } = study;
  const setup = { rules, drawPlies, start, playsOn };
  return { loaded, people, engines, score, ...setup, tags, plies: flatten(root) };
}

/**
 * @param {string} id
 * @param {StoredStudy} stored
 * @returns {Study}
 */
export const fromStored = (id, { plies, ...rest }) => ({ ...rest, id, root: unflatten(plies) });

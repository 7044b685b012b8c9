/** The earlier games, in the browser's lasting storage. All tabs share them. */

import { fromStored, isBlank, newId, toStored } from "./study.js";

/** @import { StoredStudy, Study } from "./types.js" */

const PREFIX = "muehle.game.";
const VERSION = 1;

/** @typedef {{version: number, changed: number, study: StoredStudy}} Entry */

/**
 * What the browser refused to store. It lasts as long as the page.
 * @type {Map<string, Entry>}
 */
const unstored = new Map();

/**
 * Each game's text as this tab last knew it, which shows whether another tab has changed it.
 * @type {Map<string, string>}
 */
const known = new Map();

const textOf = (/** @type {Study} */ study) => JSON.stringify(toStored(study));

/**
 * @param {string} id
 * @returns {Entry | null}
 */
function entryOf(id) {
  try {
    const entry = unstored.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    const { tags, plies, engines } = entry.study;
    return entry.version === VERSION && [tags, plies].every(Array.isArray) && engines && entry;
  } catch {
    return null;
  }
}

/** @returns {string[]} */
function storedIds() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @returns {Study[]} the one that was changed last comes first */
export function storedGames() {
  const ids = [...new Set([...storedIds(), ...unstored.keys()])];
  const entries = ids.flatMap((id) => {
    const entry = entryOf(id);
    return entry ? [{ id, ...entry }] : [];
  });
  entries.sort((a, b) => b.changed - a.changed);
  return entries.map(({ id, study }) => fromStored(id, study));
}

/**
 * Notes that the tab's changes begin from this state of a game.
 * @param {Study} study
 */
export const checkOut = (study) => void known.set(study.id, textOf(study));

/**
 * Stores a game. If another tab has changed it meanwhile, both versions stay.
 * @param {Study} study
 * @returns {string} the id that it is stored under
 */
export function keep(study) {
  const [text, entry] = [textOf(study), entryOf(study.id)];
  const stored = entry && JSON.stringify(entry.study);
  if (stored && [stored, known.get(study.id)].includes(text)) return study.id;
  const id = stored && stored !== known.get(study.id) ? newId() : study.id;
  known.set(id, text);
  if (isBlank(study)) discard(id);
  else write(id, { version: VERSION, changed: Date.now(), study: JSON.parse(text) });
  return id;
}

/**
 * @param {string} id
 * @param {Entry} entry
 */
function write(id, entry) {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(entry));
    unstored.delete(id);
  } catch {
    unstored.set(id, entry);
  }
}

/** @param {string} id */
export function discard(id) {
  unstored.delete(id);
  if (storedIds().includes(id)) localStorage.removeItem(PREFIX + id);
}

/**
 * @param {string} id
 * @returns {boolean} whether the game would be lost with the tab
 */
export const isAtRisk = (id) => unstored.has(id);

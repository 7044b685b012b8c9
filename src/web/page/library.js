/** The earlier games, in the browser's lasting storage and on the host's shelf. Tabs share them. */

import { USUAL } from "./state.js";
import { fromStored, isBlank, newId, toStored } from "./study.js";
import { shelf } from "./transport.js";
import { upgradedStudy } from "./upgrade.js";

/** @import { StoredStudy, Study } from "./types.js" */

const PREFIX = "muehle.game.";
const VERSION = 2;

/**
 * A removed game leaves an entry with no study, so that the shelf does not bring it back.
 * @typedef {{version: number, changed: number, study: StoredStudy | null}} Entry
 */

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
    const { version, changed, study } = entry;
    if (version === 1) {
      return { version: VERSION, changed, study: toStored(upgradedStudy(id, study, USUAL.skill)) };
    }
    const isSound = study === null || [study.tags, study.plies, study.removed].every(Array.isArray);
    return version === VERSION && isSound ? entry : null;
  } catch {
    return null;
  }
}

/** @returns {string[]} */
function ids() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unstored.keys()])];
  } catch {
    return [...unstored.keys()];
  }
}

/**
 * @param {string} id
 * @returns {Study | null}
 */
export function storedGame(id) {
  const study = entryOf(id)?.study;
  return study ? fromStored(id, study) : null;
}

/** @returns {Study[]} the one that was changed last comes first */
export function storedGames() {
  const entries = ids().map((id) => ({ id, changed: 0, ...entryOf(id) }));
  entries.sort((a, b) => b.changed - a.changed);
  return entries.flatMap(({ id, study }) => (study ? fromStored(id, study) : []));
}

/**
 * @param {Study} study
 * @returns {Study} under the id of a stored game that is the same in all, if there is one
 */
export function withoutCopy(study) {
  const text = textOf(study);
  const id = ids().find((id) => JSON.stringify(entryOf(id)?.study) === text);
  return id ? { ...study, id } : study;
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
  const stored = entry?.study && JSON.stringify(entry.study);
  if (stored === text) checkOut(study);
  if (stored && text === known.get(study.id)) return study.id;
  const id = stored && stored !== known.get(study.id) ? newId() : study.id;
  known.set(id, text);
  if (isBlank(study)) discard(id);
  else change(id, JSON.parse(text));
  return id;
}

/** @param {string} id */
export function discard(id) {
  if (entryOf(id)?.study) change(id, null);
}

/** @type {Promise<boolean> | undefined} */
let persisting;

/**
 * @param {string} id
 * @param {Entry["study"]} study
 */
function change(id, study) {
  const changed = Math.max(Date.now(), (entryOf(id)?.changed ?? 0) + 1);
  store(id, { version: VERSION, changed, study });
  shelve(id);
  // Else the browser may clear the storage when its disk is short, or the site was not seen lately.
  persisting ??= navigator.storage?.persist?.().catch(() => false);
}

/**
 * @param {string} id
 * @param {Entry} entry
 */
function store(id, entry) {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(entry));
    unstored.delete(id);
  } catch {
    unstored.set(id, entry);
  }
}

/** @type {Set<string>} */
const unshelved = new Set();
/** @type {Promise<unknown>} */
let shelving = Promise.resolve();

/**
 * One at a time, so that no older state overtakes a newer. `synchronise` makes up for a failure.
 * @param {string} id
 */
function shelve(id) {
  if (unshelved.has(id)) return;
  unshelved.add(id);
  const write = () => unshelved.delete(id) && shelf?.write(id, JSON.stringify(entryOf(id)));
  shelving = shelving.then(write).catch(() => {});
}

/** Gives both the browser and the shelf the latest state of every game. */
export async function synchronise() {
  /** @type {Record<string, Entry | undefined> | undefined} */
  const shelved = await shelf?.read().catch(() => undefined);
  if (!shelved) return;
  for (const id of new Set([...ids(), ...Object.keys(shelved)])) {
    const other = shelved[id];
    const lead = (other?.changed ?? 0) - (entryOf(id)?.changed ?? 0);
    if (other && lead > 0) store(id, other);
    if (lead < 0) shelve(id);
  }
}

/**
 * @param {string} id
 * @returns {boolean} whether the game would be lost with the tab
 */
export const isAtRisk = (id) => unstored.has(id);

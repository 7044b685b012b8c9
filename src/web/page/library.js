/** The earlier games, in the browser's lasting storage and on the host's shelf. Tabs share them. */

import { USUAL } from "./state.js";
import { fromStored, isBlank, newId, toStored } from "./study.js";
import { shelf } from "./transport.js";
import { upgradedStudy } from "./upgrade.js";

/** @import { StoredStudy, Study } from "./types.js" */

const PREFIX = "muehle.game.";
const VERSION = 2;
const KEPT_MILLIS = 30 * 24 * 3600 * 1000;

/**
 * A removed game leaves an entry with no study, so that the shelf does not bring it back.
 * `seen` has, for each address, the time of the last change made there that the entry builds on.
 * @typedef {object} Entry
 * @property {number} version
 * @property {number} changed
 * @property {Record<string, number>} [seen]
 * @property {StoredStudy | null} study
 * @property {StoredStudy} [removed] until it has been removed for `KEPT_MILLIS`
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

/** Those that PGN writes from a game's other fields. */
const WRITTEN_TAGS = /^(Result|Rules|RulesGuess|DrawPlies|Repetition|SetUp|FEN|MuehleFormat)$/i;

/** @type {(study: StoredStudy) => string} what a link or a file keeps of it */
function content({ rules, start, tags, plies }) {
  const stated = tags.filter(([name, value]) => !WRITTEN_TAGS.test(name) && /[^?.]/.test(value));
  const lines = plies.map((ply) => (ply.outcome ? { ...ply, end: undefined } : ply));
  return JSON.stringify([rules, start, stated.sort(), lines]);
}

/**
 * @param {Study} study
 * @returns {Study} the stored game that has the same content, if there is one
 */
export function withoutCopy(study) {
  const wanted = content(toStored(study));
  return storedGames().find((other) => content(toStored(other)) === wanted) ?? study;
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

/** @returns {Study[]} those that can be brought back, with the one that was removed last first */
export function removedGames() {
  const entries = ids().map((id) => ({ id, changed: 0, ...entryOf(id) }));
  entries.sort((a, b) => b.changed - a.changed);
  return entries.flatMap(({ id, changed, removed }) => {
    if (removed && Date.now() - changed < KEPT_MILLIS) return fromStored(id, removed);
    if (removed) change(id, null);
    return [];
  });
}

/** @type {Promise<boolean> | undefined} */
let persisting;

/**
 * @param {string} id
 * @param {Entry["study"]} study
 * @param {Entry} [other] a version from elsewhere that this one replaces too
 */
function change(id, study, other) {
  const before = entryOf(id);
  const changed = Math.max(Date.now(), ...[before, other].map((it) => (it?.changed ?? 0) + 1));
  const removed = (!study && before?.study) || undefined;
  const seen = { ...before?.seen };
  for (const [host, time] of Object.entries(other?.seen ?? {})) {
    seen[host] = Math.max(time, seen[host] ?? 0);
  }
  store(id, {
    version: VERSION,
    changed,
    seen: { ...seen, [location.host]: changed },
    study,
    removed,
  });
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
  if (!shelf || unshelved.has(id)) return;
  unshelved.add(id);
  shelving = shelving.then(shelveAll).catch(() => {});
}

async function shelveAll() {
  const due = [...unshelved];
  unshelved.clear();
  // A page on another port may have played on in one of them.
  const shelved = due.length > 0 && (await shelf?.read());
  for (const id of shelved ? due : []) {
    if (reconcile(id, shelved[id])) await shelf?.write(id, JSON.stringify(entryOf(id)));
  }
}

/** @type {(entry: Entry, other: Entry) => boolean} */
const buildsOn = (entry, other) =>
  Object.entries(other.seen ?? {}).every(([host, time]) => (entry.seen?.[host] ?? 0) >= time);

/**
 * Takes the shelf's version if it is the later one. If neither builds on the other, both stay.
 * @param {string} id
 * @param {Entry | undefined} shelved
 * @returns {boolean} whether the shelf is behind
 */
function reconcile(id, shelved) {
  const own = entryOf(id);
  if (!shelved || shelved.changed === own?.changed) return !shelved && own !== null;
  if (own && !buildsOn(own, shelved) && !buildsOn(shelved, own)) {
    if (shelved.study) change(newId(), shelved.study);
    change(id, own.study, shelved);
    return false;
  }
  if (own && own.changed > shelved.changed) return true;
  store(id, shelved);
  return false;
}

/** Gives both the browser and the shelf the latest state of every game. */
export async function synchronise() {
  /** @type {Record<string, Entry | undefined> | undefined} */
  const shelved = await shelf?.read().catch(() => undefined);
  if (!shelved) return;
  for (const id of new Set([...ids(), ...Object.keys(shelved)])) {
    if (reconcile(id, shelved[id])) shelve(id);
  }
}

/**
 * @param {string} id
 * @returns {boolean} whether the game would be lost with the tab
 */
export const isAtRisk = (id) => unstored.has(id);

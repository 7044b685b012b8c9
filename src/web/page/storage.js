/** Keeps what the tab shows: a reload finds it, and a duplicated tab gets a copy. */

import { checkOut, isAtRisk, keep } from "./library.js";
import { state, update, watch } from "./state.js";
import { fromStored, newStudy, toStored } from "./study.js";
import { allNodes, lineEnd, lineThrough } from "./tree.js";

/** @import { Game, Names, Settings, State } from "./types.js" */

const TAB = { key: "muehle", version: 2 };
/** What a new tab starts with. */
const DEFAULTS = { key: "muehle.settings", version: 1 };

/**
 * Version 1 of a tab: one line of play, and the game before it.
 * @typedef {{game: Game, names: Names}} Line
 * @typedef {Line & {previous: Line | null, cursor: number | null, paused: boolean}} Lines
 * @typedef {Lines & {settings: Omit<Settings, "names">}} Version1
 */

/** Restores the tab's game, and saves it from now on. */
export function keepGame() {
  attempt(restoreSettings);
  attempt(restoreTab);
  watch(() => [state.study], keepInLibrary);
  watch(
    () => [state.study, state.node, state.live, state.settings, state.draft],
    () => attempt(saveTab),
  );
  watch(
    () => [state.settings],
    () => attempt(saveSettings),
  );
}

/** @param {() => void} access */
function attempt(access) {
  try {
    access();
  } catch (error) {
    console.warn("The browser's storage cannot be used.", error);
  }
}

function keepInLibrary() {
  const id = keep(state.study);
  update({ atRisk: isAtRisk(id), ...(id !== state.study.id && { study: { ...state.study, id } }) });
}

function restoreSettings() {
  const saved = JSON.parse(localStorage.getItem(DEFAULTS.key) ?? "null");
  if (saved?.version !== DEFAULTS.version) return;
  const settings = { ...state.settings, ...saved.settings };
  const study = newStudy(state.study, settings.people, settings.names);
  update({ settings, study, node: study.root, live: study.root });
}

function saveSettings() {
  const { skill, notation, names } = state.settings;
  const saved = { version: DEFAULTS.version, settings: { skill, notation, names } };
  localStorage.setItem(DEFAULTS.key, JSON.stringify(saved));
}

function restoreTab() {
  const saved = JSON.parse(sessionStorage.getItem(TAB.key) ?? "null");
  if (saved?.version === 1) update(migrated(saved.state));
  if (saved?.version !== TAB.version) return;
  const study = fromStored(saved.id, saved.study);
  const nodes = allNodes(study.root);
  checkOut(study);
  const { settings, draft, node, live } = saved;
  update({ study, settings, draft, node: nodes[node] ?? study.root, live: nodes[live] ?? null });
}

function saveTab() {
  const { study, settings, draft } = state;
  const nodes = allNodes(study.root);
  const [node, live] = [state.node, state.live].map((own) => (own ? nodes.indexOf(own) : -1));
  const saved = { id: study.id, study: toStored(study), node, live, settings, draft };
  // A reload must not bring back an older state if this one is too large.
  sessionStorage.removeItem(TAB.key);
  sessionStorage.setItem(TAB.key, JSON.stringify({ version: TAB.version, ...saved }));
}

/**
 * @param {Version1} tab
 * @returns {Partial<State>}
 */
function migrated({ game, names, settings, previous, cursor, paused }) {
  if (previous) keep(newStudy(previous.game, "both", previous.names));
  const study = newStudy(game, settings.people, names);
  for (const side of /** @type {const} */ (["white", "black"])) {
    if (![side, "both"].includes(settings.people)) study.engines[side] = settings.skill;
  }
  const last = lineEnd(study.root);
  const node = lineThrough(last)[cursor ?? last.depth] ?? last;
  return { study, node, live: paused ? null : last, settings: { ...settings, names } };
}

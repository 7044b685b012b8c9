/** Keeps what the tab shows: a reload finds it, and a duplicated tab gets a copy. */

import { checkOut, isAtRisk, keep } from "./library.js";
import { USUAL, state, update, watch } from "./state.js";
import { fromStored, isBlank, newId, newStudy, toStored } from "./study.js";
import { allNodes } from "./tree.js";
import { lineAsStudy, upgradedStudy } from "./upgrade.js";

/** @import { Catalog, Settings } from "./types.js" */
/** @import { Line } from "./upgrade.js" */

const TAB = { key: "muehle", version: 3 };
/** What a new tab starts with. */
const DEFAULTS = { key: "muehle.settings", version: 1 };

/** Restores the tab's game, and saves it from now on. */
export function keepGame() {
  attempt(restoreSettings);
  attempt(restoreTab);
  watch(() => [state.study], keepInLibrary);
  watch(
    () => [state.study, state.node, state.live, state.settings, state.draft, state.panel],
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
  const study = newStudy(settings, null);
  update({ settings, study, node: study.root, live: study.root });
}

/**
 * The host's defaults are taken over once, so that what is chosen on the page afterwards stays.
 * @param {Catalog["usual"]} usual
 */
export function adopt({ rules, notation }) {
  const adopted = `${rules} ${notation}`;
  if (adopted === state.settings.adopted) return;
  const wishes = { ...(rules && { rules }), ...(notation && { notation }) };
  const settings = /** @type {Settings} */ ({ ...state.settings, ...wishes, adopted });
  const study = rules && isBlank(state.study) ? { ...state.study, rules } : state.study;
  update({ settings, study });
}

function saveSettings() {
  const { rules, skill, notation, names, adopted } = state.settings;
  const saved = { version: DEFAULTS.version, settings: { rules, skill, notation, names, adopted } };
  localStorage.setItem(DEFAULTS.key, JSON.stringify(saved));
}

function restoreTab() {
  let saved = JSON.parse(sessionStorage.getItem(TAB.key) ?? "null");
  if (saved?.version === 1) saved = asVersion2(saved.state);
  if (![2, TAB.version].includes(saved?.version)) return;
  const { id, node, live, panel = state.panel } = saved;
  const read = (/** @type {number} */ skill) =>
    saved.version === 2 ? upgradedStudy(id, saved.study, skill) : fromStored(id, saved.study);
  // As the library reads it, which knows no tab's skill.
  checkOut(read(USUAL.skill));
  const study = read(saved.settings.skill);
  const nodes = allNodes(study.root);
  const settings = { ...state.settings, rules: study.rules, ...saved.settings };
  const draft = saved.draft && { rules: study.rules, ...saved.draft };
  const shown = { node: nodes[node] ?? study.root, live: nodes[live] ?? null };
  update({ study, settings, draft, panel, ...shown });
}

function saveTab() {
  const { study, settings, panel } = state;
  const nodes = allNodes(study.root);
  const [node, live] = [state.node, state.live].map((own) => (own ? nodes.indexOf(own) : -1));
  const draft = state.draft && { ...state.draft, before: undefined };
  const saved = { id: study.id, study: toStored(study), node, live, settings, draft, panel };
  // A reload must not bring back an older state if this one is too large.
  sessionStorage.removeItem(TAB.key);
  sessionStorage.setItem(TAB.key, JSON.stringify({ version: TAB.version, ...saved }));
}

/**
 * Version 1 held one line of play, and the game before it.
 * @param {Line & {previous: Line | null, cursor: number | null, paused: boolean, settings: Settings}} tab
 */
function asVersion2({ previous, cursor, paused, settings, ...line }) {
  if (previous) keep(upgradedStudy(newId(), lineAsStudy(previous, "both"), settings.skill));
  const last = line.game.moves.length;
  return {
    version: 2,
    id: newId(),
    study: lineAsStudy(line, settings.people),
    node: cursor ?? last,
    live: paused ? -1 : last,
    settings: { ...settings, names: line.names },
    draft: null,
  };
}

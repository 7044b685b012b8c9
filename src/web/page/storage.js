/** Keeps the game in the tab's own storage: a reload finds it, and a duplicated tab gets a copy. */

import { state, update, watch } from "./state.js";

const KEY = "muehle";
const VERSION = 1;

/** Restores the tab's game, and saves it from now on. */
export function keepGame() {
  restore();
  watch(() => Object.values(kept()), save);
}

/** @returns {Partial<typeof state>} */
function kept() {
  const { game, names, settings, previous, cursor, paused } = state;
  return { game, names, settings, previous, cursor, paused };
}

function restore() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    if (saved?.version === VERSION) update(saved.state);
  } catch (error) {
    console.warn("The saved game cannot be read.", error);
  }
}

function save() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, state: kept() }));
  } catch (error) {
    console.warn("The browser does not let the page save its game.", error);
  }
}

/** Rules texts: their switches, and their names and meaning in the reader's language. */

import { isKey, t } from "./translate.js";

/** @import { Catalog, Switches } from "./types.js" */

/**
 * The presets and switches that the engine knows, once it has named them.
 * @type {Catalog}
 */
export const catalog = { usual: { rules: null, notation: null }, presets: [], switches: [] };

/**
 * @param {string} rules as the engine writes them: a preset, then any changes
 * @returns {Switches}
 */
export function switchesOf(rules) {
  const [name, ...changes] = rules.split(",");
  const preset = catalog.presets.find((preset) => preset.name === name);
  return { ...preset?.switches, ...Object.fromEntries(changes.map((text) => text.split("="))) };
}

/**
 * @param {string} preset
 * @param {Switches} switches
 * @returns {string} the rules text
 */
export function rulesText(preset, switches) {
  const usual = switchesOf(preset);
  const changed = Object.entries(switches).filter(([name, value]) => value !== usual[name]);
  return [preset, ...changed.map((change) => change.join("="))].join(",");
}

/**
 * @param {string} key
 * @param {string} otherwise for what the engine knows and the page has no words for
 * @param {...string} values
 * @returns {string}
 */
export const worded = (key, otherwise, ...values) => (isKey(key) ? t(key, ...values) : otherwise);

/**
 * @param {string} name of a switch
 * @param {string} value
 * @returns {string}
 */
export const valueName = (name, value) =>
  worded(`choice.${name}.${value}`, worded(`choice.${value}`, value));

/**
 * @param {string} rules
 * @returns {string} such as "House rules (Flying: never)"
 */
export function rulesName(rules) {
  const [preset = "", ...changes] = rules.split(",");
  const named = changes.map((change) => {
    const [name = "", value = ""] = change.split("=");
    return `${worded(`switch.${name}`, name)}: ${valueName(name, value)}`;
  });
  return worded(`rules.${preset}`, preset) + (named.length > 0 ? ` (${named.join(", ")})` : "");
}

/**
 * @param {string} rules
 * @returns {string[]} a sentence for each switch that a player needs to know of
 */
export function rulesInWords(rules) {
  const switches = switchesOf(rules);
  const sentences = catalog.switches.map(({ name }) => {
    const value = switches[name] ?? "";
    if (name === "full-board" && switches.stones !== "12") return "";
    return worded(`rule.${name}.${value}`, worded(`rule.${name}`, "", value));
  });
  return sentences.filter(Boolean);
}

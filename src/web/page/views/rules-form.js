/** The choice of rules: a list of presets, the switches behind it, and the result in plain words. */

import { html } from "../dom.js";
import { catalog, rulesInWords, rulesText, switchesOf, valueName, worded } from "../rules.js";
import { t } from "../translate.js";

/** @import { SwitchInfo } from "../types.js" */

/**
 * @param {HTMLElement} holder
 * @param {(rules: string) => void} [onChange]
 * @returns {{show: (rules: string) => void, rules: () => string}}
 */
export function rulesForm(holder, onChange) {
  const preset = html("select", { name: "preset" });
  const switches = html("div", { class: "switches" });
  const words = html("ul", { class: "rules" });
  const details = html("details", {}, html("summary", {}, t("rules.switches")), switches);
  holder.append(labelled(t("rules"), preset), details, words);
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  const fields = new Map();
  let shown = "";

  /** @param {string} rules */
  function show(rules) {
    if (fields.size === 0) {
      preset.append(
        ...catalog.presets.map(({ name }) => new Option(worded(`rules.${name}`, name), name)),
      );
      for (const info of catalog.switches) fields.set(info.name, field(info));
      switches.append(
        ...[...fields].map(([name, it]) => labelled(worded(`switch.${name}`, name), it)),
      );
    }
    shown = rules;
    preset.value = rules.split(",")[0] ?? "";
    const values = switchesOf(rules);
    for (const [name, it] of fields) if (it.value !== values[name]) it.value = values[name] ?? "";
    words.replaceChildren(...rulesInWords(rules).map((text) => html("li", {}, text)));
  }

  holder.addEventListener("change", ({ target }) => {
    if (target !== preset && [...fields.values()].some((it) => !it.reportValidity())) return;
    const values = [...fields].map(([name, it]) => [name, it.value]);
    show(target === preset ? preset.value : rulesText(preset.value, Object.fromEntries(values)));
    onChange?.(shown);
  });
  // A field that is folded away could not say what is wrong with it.
  holder.addEventListener("invalid", () => (details.open = true), { capture: true });
  return { show, rules: () => shown };
}

/** @type {(text: string, field: HTMLElement) => HTMLLabelElement} */
const labelled = (text, field) => html("label", {}, html("span", {}, text), field);

/**
 * @param {SwitchInfo} info
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function field({ name, words, range }) {
  if (range)
    return html("input", { name, type: "number", min: range[0], max: range[1], required: "" });
  return html("select", { name }, ...words.map((word) => new Option(valueName(name, word), word)));
}

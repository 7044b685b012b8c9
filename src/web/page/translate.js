/** German or English, whichever the browser lists first. */

import { de } from "./lang/de.js";
import { en } from "./lang/en.js";

/** @typedef {keyof typeof en} Key */

const preferred = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
export const language = preferred.find((code) => code === "de" || code === "en") ?? "en";
const texts = language === "de" ? de : en;

/**
 * @param {string} key
 * @returns {key is Key}
 */
export const isKey = (key) => Object.hasOwn(texts, key);

/**
 * The text for `key`, with `values` in place of {0}, {1} and so on.
 * @param {Key} key
 * @param {...(string | number)} values
 * @returns {string}
 */
export const t = (key, ...values) => filled(texts[key], values);

/**
 * `{0|ply|plies}` is the word that fits the number {0}.
 * @param {string} text
 * @param {(string | number)[]} values
 * @returns {string}
 */
export const filled = (text, values) =>
  text.replace(/\{(\d)(?:\|(.*?)\|(.*?))?\}/g, (_, index, one, many) => {
    const value = String(values[Number(index)]);
    return (value === "1" ? one : many) ?? value;
  });

/** Fills in the texts that the markup names by `data-text` and `data-label`. */
export function translatePage() {
  document.documentElement.lang = language;
  fill("text", (element, text) => element.append(text));
  fill("label", (element, text) => {
    element.setAttribute("aria-label", text);
    if (element instanceof HTMLButtonElement) element.title = text;
    if (element instanceof HTMLInputElement) element.placeholder = text;
  });
}

/**
 * @param {string} name
 * @param {(element: Element, text: string) => void} put
 */
function fill(name, put) {
  for (const element of document.querySelectorAll(`[data-${name}]`)) {
    const key = element.getAttribute(`data-${name}`) ?? "";
    if (!isKey(key)) throw new RangeError(`no text for ${key}`);
    put(element, t(key));
  }
}

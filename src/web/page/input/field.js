/** The field beside the board, which plays an entry whole, on Enter. */

import { byId } from "../dom.js";
import { enqueue, enter } from "../game.js";

export function listenToField() {
  const field = byId("entry", HTMLInputElement);
  byId("entry-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const entry = field.value;
    field.value = "";
    if (entry.trim()) enqueue(() => enter(entry));
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") field.value = "";
  });
}

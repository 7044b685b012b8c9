/** The field beside the board, which plays an entry whole, on Enter. */

import { byId } from "../dom.js";
import { enqueue, enter } from "../game.js";

export function listenToField() {
  const field = byId("entry", HTMLInputElement);
  let isSpent = false;
  byId("entry-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const entry = field.value;
    field.value = "";
    isSpent = true;
    if (entry.trim()) enqueue(() => enter(entry));
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (!field.value) field.blur();
    field.value = "";
  });
  for (const type of ["focus", "input"]) field.addEventListener(type, () => (isSpent = false));
  // Whoever turns from a finished entry to the board means the board to take the keys.
  const board = byId("board", HTMLElement);
  board.addEventListener("pointermove", ({ movementX, movementY }) => {
    if (isSpent && (movementX || movementY)) field.blur();
  });
  board.addEventListener("pointerenter", () => isSpent && field.blur());
  board.addEventListener("pointerdown", () => field.blur());
}

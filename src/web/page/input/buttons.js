/** Keeps double clicks and stray keys from pressing what nobody meant to. */

/** Where one more click does no harm, or selects a word. */
const REPEATABLE = "#bar, #restore, input, textarea, select, label";

export function guardButtons() {
  addEventListener("click", guard, { capture: true });
  addEventListener("keydown", (event) => {
    const presses = ["Enter", " "].includes(event.key) && event.target instanceof HTMLButtonElement;
    if (event.repeat && presses) event.preventDefault();
  });
}

/**
 * The second click of a pair would land on whatever the first one put there.
 * @param {MouseEvent} event
 */
function guard(event) {
  if (!(event.target instanceof Element) || event.detail === 0) return;
  // A button that kept the focus would be pressed again by Enter or Space.
  event.target.closest("button")?.blur();
  if (event.detail > 1 && !event.target.closest(REPEATABLE)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

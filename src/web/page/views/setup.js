/** Setting up a position, with stones or as text. The engine says whether it is one. */

import { button, byId } from "../dom.js";
import { begin, enqueue } from "../game.js";
import { SIDES, positionText } from "../notation.js";
import { state, update, watch } from "../state.js";

/** @import { Draft, Side } from "../types.js" */

const form = byId("setup", HTMLFormElement);
const text = byId("setup-text", HTMLInputElement);
const mover = byId("setup-side", HTMLSelectElement);
const brush = byId("setup-brush", HTMLSelectElement);
const handField = (/** @type {Side} */ side) => byId(`setup-${side}-hand`, HTMLInputElement);

export function showSetup() {
  button("set-up", () => enqueue(open));
  button("setup-cancel", () => update({ draft: null, notice: null }));
  button("setup-clear", () => edit({ stones: {}, hands: { white: 0, black: 0 } }));
  brush.addEventListener("change", () =>
    edit({ brush: /** @type {Draft["brush"]} */ (brush.value) }),
  );
  mover.addEventListener("change", () => edit({ side: /** @type {Side} */ (mover.value) }));
  for (const side of SIDES) {
    const field = handField(side);
    field.addEventListener("input", () => {
      if (!state.draft || !field.validity.valid) return;
      edit({ hands: { ...state.draft.hands, [side]: field.valueAsNumber } });
    });
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    enqueue(() => begin(text.value));
  });
  watch(() => [state.draft], draw);
}

function open() {
  if (!state.view) return;
  const draft = state.draft ?? { ...state.view.position, brush: "white" };
  update({ draft, selected: null, hint: null, notice: null, typed: "", held: [] });
  brush.focus();
}

/** @param {Partial<Draft>} changes */
function edit(changes) {
  if (!state.draft) return;
  update({ draft: { ...state.draft, owesCapture: false, quietPlies: 0, ...changes } });
}

/**
 * Puts the chosen stone on `point`, or takes it off if it stands there.
 * @param {string} point
 */
export function paint(point) {
  if (!state.draft) return;
  const { stones, brush } = state.draft;
  const stone = brush === "none" || stones[point] === brush ? undefined : brush;
  edit({ stones: { ...stones, [point]: stone } });
}

/**
 * @param {string | null} from
 * @param {string} to
 */
export function movePainted(from, to) {
  const stones = state.draft?.stones;
  if (from && stones) edit({ stones: { ...stones, [from]: undefined, [to]: stones[from] } });
}

function draw() {
  const { draft } = state;
  const hadFocus = form.contains(document.activeElement);
  form.hidden = !draft;
  byId("play", HTMLElement).hidden = Boolean(draft);
  if (!draft) {
    if (hadFocus) byId("set-up", HTMLElement).focus({ preventScroll: true });
    return;
  }
  text.value = positionText(draft);
  mover.value = draft.side;
  brush.value = draft.brush;
  for (const side of SIDES) handField(side).valueAsNumber = draft.hands[side];
}

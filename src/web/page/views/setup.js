/** Setting up a position, with stones or as text. The engine says whether it is one. */

import * as api from "../api.js";
import { button, byId, setText } from "../dom.js";
import { begin, enqueue } from "../game.js";
import { SIDES, positionText, readPosition } from "../notation.js";
import { state, update, watch, watchAndRestart } from "../state.js";
import { errorText } from "../wording.js";

/** @import { Draft, Position, Side } from "../types.js" */

const form = byId("setup", HTMLFormElement);
const text = byId("setup-text", HTMLInputElement);
const mover = byId("setup-side", HTMLSelectElement);
const brush = byId("setup-brush", HTMLSelectElement);
const handField = (/** @type {Side} */ side) => byId(`setup-${side}-hand`, HTMLInputElement);
const NO_STONES = { stones: {}, hands: { white: 0, black: 0 } };

export function showSetup() {
  button("set-up", () => enqueue(open));
  button("setup-cancel", () => enqueue(() => update({ draft: null, notice: null })));
  button("setup-clear", () => enqueue(() => edit(NO_STONES)));
  brush.addEventListener("change", () =>
    change({ brush: /** @type {Draft["brush"]} */ (brush.value) }),
  );
  mover.addEventListener("change", () => {
    const side = /** @type {Side} */ (mover.value);
    enqueue(() => edit({ side }));
  });
  for (const side of SIDES) {
    const field = handField(side);
    field.addEventListener("input", () => {
      const count = field.valueAsNumber;
      if (!field.validity.valid) return;
      enqueue(() => state.draft && edit({ hands: { ...state.draft.hands, [side]: count } }));
    });
  }
  text.addEventListener("input", () => {
    const typed = text.value;
    change({ text: typed, ...readPosition(typed) });
    // Other programs' forms are the engine's to read. Edits that follow wait for it.
    enqueue(async () => {
      const view = await describe(typed).catch(() => null);
      if (view && state.draft?.text === typed) change(view.position);
    });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    enqueue(() => state.draft && begin({ start: state.draft.text }));
  });
  watch(() => [state.draft, state.view], draw);
  watchAndRestart(
    () => [state.draft?.text, state.study.rules, state.study.drawPlies],
    check,
    fault,
  );
}

/** @param {string} start */
const describe = (start) =>
  api.view({ rules: state.study.rules, drawPlies: state.study.drawPlies, start, moves: [] });

/** @param {unknown} error */
const fault = (error) => setText(byId("setup-fault", HTMLElement), error ? errorText(error) : "");

/** @param {AbortSignal} signal */
async function check(signal) {
  update({ draftView: null });
  const draftView = state.draft && (await describe(state.draft.text));
  signal.throwIfAborted();
  fault(null);
  update({ draftView });
}

function open() {
  if (!state.view) return;
  const shown = state.view.position;
  // Whoever sets up from the empty board wants a later position, with the stones placed.
  const position = Object.keys(shown.stones).length > 0 ? shown : { ...shown, ...NO_STONES };
  const draft = state.draft ?? { ...position, text: positionText(position), brush: "white" };
  update({ draft, lesson: null, selected: null, hint: null, notice: null, typed: "", held: [] });
  brush.focus({ preventScroll: true });
  form.scrollIntoView({ block: "start" });
}

/** @param {Partial<Draft>} changes */
function change(changes) {
  if (state.draft) update({ draft: { ...state.draft, ...changes }, notice: null });
}

/** @param {Partial<Position>} changes */
function edit(changes) {
  if (!state.draft) return;
  const position = { ...state.draft, owesCapture: false, quietPlies: 0, ...changes };
  change({ ...position, text: positionText(position) });
}

/**
 * Puts the chosen stone on `point`, or takes it off if it stands there. A stone that its side
 * would have too many comes out of the hand.
 * @param {string} point
 */
export function paint(point) {
  if (!state.draft || !state.view) return;
  const { brush, hands } = state.draft;
  const stone = brush === "none" || state.draft.stones[point] === brush ? undefined : brush;
  const stones = { ...state.draft.stones, [point]: stone };
  if (!stone) return edit({ stones });
  const left = state.view.stonesEach - Object.values(stones).filter((at) => at === stone).length;
  edit({ stones, hands: { ...hands, [stone]: Math.max(Math.min(hands[stone], left), 0) } });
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
  const { draft, view } = state;
  const hadFocus = form.contains(document.activeElement);
  form.hidden = !draft;
  for (const id of ["play", "review"]) byId(id, HTMLElement).hidden = Boolean(draft);
  if (!draft) {
    if (hadFocus) byId("beside", HTMLElement).focus();
    return;
  }
  if (text.value !== draft.text) text.value = draft.text;
  mover.value = draft.side;
  brush.value = draft.brush;
  for (const side of SIDES) {
    const field = handField(side);
    if (view) field.max = String(view.stonesEach);
    if (field.valueAsNumber !== draft.hands[side]) field.valueAsNumber = draft.hands[side];
  }
}

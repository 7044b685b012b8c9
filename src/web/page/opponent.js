/** The engine as a player and as an adviser. */

import * as api from "./api.js";
import { button } from "./dom.js";
import { enqueue, play, playHeld, report } from "./game.js";
import { resumeTyping } from "./input/typing.js";
import { engineToMove, openSteps, state, update, watch, watchAndRestart } from "./state.js";
import { t } from "./translate.js";
import { moveName } from "./wording.js";

const THINKING_MILLIS = 600;
/** A reply that comes sooner is hard to follow. */
const SHORTEST_TURN_MILLIS = 350;

export function startOpponent() {
  watchAndRestart(() => [state.view, engineToMove()], takeTurn, giveUp);
  watch(
    () => [engineToMove()],
    () => enqueue(() => playHeld().then(resumeTyping)),
  );
}

/** @param {AbortSignal} signal */
async function takeTurn(signal) {
  if (!state.view || !engineToMove()) return;
  const skill = state.study.engines[state.view.position.side];
  const search = { game: state.view.game, millis: THINKING_MILLIS, skill };
  const [{ move }] = await Promise.all([api.move(search, signal), api.sleep(SHORTEST_TURN_MILLIS)]);
  enqueue(async () => {
    if (signal.aborted) return;
    // A refusal of what was typed stays to be read, but an offer is for the position before.
    const notice = state.notice?.kind === "refusal" ? state.notice : null;
    if (!move || !(await play(move, { notice }))) update({ live: null, typed: "", held: [] });
  });
}

/**
 * Pauses the game, so that the button to play on asks again.
 * @param {unknown} error
 */
function giveUp(error) {
  update({ live: null, typed: "", held: [] });
  report(error);
}

export function offerHints() {
  let asking = new AbortController();
  const enable = button("hint", () =>
    enqueue(() => {
      asking.abort();
      const { signal } = (asking = new AbortController());
      hint(signal).catch((error) => signal.aborted || report(error));
    }),
  );
  watch(
    () => [state.view, openSteps().length],
    () => {
      asking.abort();
      enable(openSteps().length > 0);
    },
  );
}

/** @param {AbortSignal} signal */
async function hint(signal) {
  if (!state.view || openSteps().length === 0) return;
  update({ notice: { kind: "info", text: () => t("hint.searching") } });
  const { move } = await api.move({ game: state.view.game, millis: THINKING_MILLIS }, signal);
  if (!move) return;
  update({ hint: move, notice: { kind: "info", text: () => t("hint.is", moveName(move)) } });
}

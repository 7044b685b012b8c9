/** The engine as a player and as an adviser. */

import * as api from "./api.js";
import { button } from "./dom.js";
import { enqueue, play, playHeld, report } from "./game.js";
import { playTyped } from "./input/typing.js";
import { engineToMove, openMoves, state, update, watch, watchAndRestart } from "./state.js";
import { t } from "./translate.js";
import { moveName } from "./wording.js";

const THINKING_MILLIS = 600;
/** A reply that comes sooner is hard to follow. */
const SHORTEST_TURN_MILLIS = 350;

export function startOpponent() {
  watchAndRestart(() => [state.view, engineToMove(), state.settings.skill], takeTurn, report);
  watch(
    () => [engineToMove()],
    () => enqueue(() => playHeld().then(playTyped)),
  );
}

/** @param {AbortSignal} signal */
async function takeTurn(signal) {
  if (!engineToMove()) return;
  const search = { game: state.game, millis: THINKING_MILLIS, skill: state.settings.skill };
  const [{ move }] = await Promise.all([api.move(search, signal), api.sleep(SHORTEST_TURN_MILLIS)]);
  enqueue(() => move && !signal.aborted && play(move, { notice: state.notice }));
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
    () => [state.view, openMoves().length],
    () => {
      asking.abort();
      enable(openMoves().length > 0);
    },
  );
}

/** @param {AbortSignal} signal */
async function hint(signal) {
  if (!state.view || openMoves().length === 0) return;
  update({ notice: { kind: "info", text: t("hint.searching") } });
  const { move } = await api.move({ game: state.view.game, millis: THINKING_MILLIS }, signal);
  if (move) update({ hint: move, notice: { kind: "info", text: t("hint.is", moveName(move)) } });
}

/** Whose turn it is or how the game ended, the draw count, typed text, and notices. */

import { byId, html, setAttributes, setText } from "../dom.js";
import { engineToMove, moverOf, movesHaveOrigin, state, watch } from "../state.js";
import { t } from "../translate.js";
import { outcomeText, spokenMove } from "../wording.js";

export function showStatus() {
  watch(() => [state.view, state.draft, state.paused, state.settings], drawStatus);
  watch(() => [state.view], drawCount);
  watch(() => [state.typed, state.held], drawTyped);
  watch(() => [state.notice, state.offline], drawNotice);
}

/** @returns {{headline: string, detail: string}} */
function status() {
  const { view, draft, cursor, game } = state;
  if (!view) return { headline: t("loading"), detail: "" };
  if (draft) return { headline: t("setup"), detail: t("setup.how") };
  if (view.outcome) return outcomeText(view.outcome);
  const headline = t("toMove", t(view.position.side));
  if (cursor !== null) return { headline, detail: t("reviewing", cursor, game.moves.length) };
  if (engineToMove()) return { headline, detail: t("thinking") };
  if (state.paused) return { headline, detail: t("paused") };
  if (view.position.owesCapture) return { headline, detail: t("task.take") };
  return { headline, detail: t(movesHaveOrigin() ? "task.move" : "task.place") };
}

function drawStatus() {
  const { view, draft } = state;
  const { headline, detail } = status();
  const outcome = draft ? null : view?.outcome;
  const last = view?.game.moves.at(-1);
  const spoken = view && last ? spokenMove(moverOf(view, view.game.moves.length - 1), last) : "";
  setText(byId("last-move", HTMLElement), spoken);
  setText(byId("headline", HTMLElement), headline);
  setText(byId("detail", HTMLElement), detail);
  setText(byId("verdict", HTMLElement), outcome?.score.replaceAll("1/2", "½") ?? "");
  setAttributes(byId("status", HTMLElement), { "data-result": outcome?.score });
}

function drawCount() {
  const limit = state.view?.drawLimit ?? 0;
  const count = state.view?.position.quietPlies ?? 0;
  setText(byId("draw-count", HTMLElement), limit ? `${count} / ${limit}` : String(count));
  byId("draw-bar", HTMLElement).style.scale = `${limit ? Math.min(count / limit, 1) : 0} 1`;
}

function drawTyped() {
  setText(byId("typed", HTMLElement), [...state.held, state.typed].filter(Boolean).join("  "));
}

/** A new element each time, so that a screen reader also announces a repeated refusal. */
function drawNotice() {
  const notice = state.offline ? { kind: "refusal", text: t("offline") } : state.notice;
  const shown = notice ? [html("p", { class: notice.kind }, notice.text)] : [];
  byId("notice", HTMLElement).replaceChildren(...shown);
}

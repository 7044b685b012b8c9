/** Whose turn it is or how the game ended, the draw count, typed text, and notices. */

import { byId, html, setAttributes, setText } from "../dom.js";
import { enqueue } from "../game.js";
import { opposite } from "../notation.js";
import { engineToMove, isEnginesTurn, moverAt, movesHaveOrigin, state, watch } from "../state.js";
import { t } from "../translate.js";
import { lineEnd } from "../tree.js";
import { mistakeText, moveName, outcomeText, spokenMove } from "../wording.js";

/** @import { Notice, Outcome, View } from "../types.js" */

export function showStatus() {
  watch(
    () => [state.view, state.draft, state.live, state.lesson, state.study, state.settings],
    drawStatus,
  );
  watch(() => [state.view], drawCount);
  watch(() => [state.typed, state.held], drawTyped);
  watch(() => [state.notice, state.trouble, state.atRisk, state.settings.notation], drawNotice);
}

/** @returns {Outcome | null} the end on the board, or else the one that the record states */
function outcome() {
  const { view, node, draft } = state;
  const score = node.children.length === 0 && node.end?.result;
  if (draft || !view) return null;
  if (view.outcome || !score) return view.outcome;
  const winner = score === "1-0" ? "white" : score === "0-1" ? "black" : null;
  return { winner, reason: "recorded", score };
}

/** @returns {string | undefined} what a lesson has to say about the shown position */
function lessonText() {
  const { lesson, node } = state;
  const mistake = lesson?.mistakes[lesson.index];
  if (!lesson || !mistake) return undefined;
  if (!lesson.solved && node === mistake.node.parent) return t("lesson.ask", mistakeText(mistake));
  const holds = node.parent === mistake.node.parent && mistake.holding.includes(node.move);
  return holds ? t("lesson.right", moveName(node.move)) : undefined;
}

/**
 * @param {View} view
 * @returns {string}
 */
function task({ position, flying }) {
  const { node } = state;
  if (engineToMove()) return t("thinking");
  if (position.owesCapture) return t("task.take");
  if (node.children.length > 0) return t("reviewing", node.depth, lineEnd(node).depth);
  if (isEnginesTurn()) return t("paused");
  return t(flying ? "task.fly" : movesHaveOrigin() ? "task.move" : "task.place");
}

/** @returns {{headline: string, detail: string}} */
function status() {
  const { view, draft } = state;
  if (!view) return { headline: t("loading"), detail: "" };
  if (draft) return { headline: t("setup"), detail: t("setup.how") };
  const end = outcome();
  if (end) return outcomeText(end);
  const { side } = view.position;
  const remarks = [
    view.idleMill && t("idleMill", t(opposite(side))),
    lessonText() ?? task(view),
    view.flying && engineToMove() && t("flies", t(side)),
  ];
  return { headline: t("toMove", t(side)), detail: remarks.filter(Boolean).join(" ") };
}

function drawStatus() {
  const { node } = state;
  const { headline, detail } = status();
  const score = outcome()?.score;
  setText(byId("last-move", HTMLElement), spokenMove(moverAt(node.depth), node.move));
  setText(byId("headline", HTMLElement), headline);
  setText(byId("detail", HTMLElement), detail);
  setText(byId("verdict", HTMLElement), score?.replaceAll("1/2", "½") ?? "");
  setAttributes(byId("status", HTMLElement), { "data-result": score });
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

/** New elements each time, so that a screen reader also announces a repeated refusal. */
function drawNotice() {
  const { trouble, notice, atRisk } = state;
  /** @type {(key: NonNullable<typeof trouble> | "atRisk") => Notice} */
  const warning = (key) => ({ kind: "refusal", text: () => t(key) });
  const shown = trouble ? warning(trouble) : (notice ?? (atRisk ? warning("atRisk") : null));
  byId("notice", HTMLElement).replaceChildren(...(shown ? [paragraph(shown)] : []));
}

/**
 * @param {Notice} notice
 * @returns {HTMLElement}
 */
function paragraph(notice) {
  const made = html("p", { class: notice.kind }, notice.text());
  if (notice.action) {
    const [label, run] = notice.action;
    const offer = made.appendChild(html("button", { type: "button" }, t(label)));
    offer.addEventListener("click", () => enqueue(() => state.notice === notice && run()));
  }
  return made;
}

/** Taking moves back, deleting and promoting them. The game keeps all that is deleted. */

import { goTo } from "./game.js";
import { isPerson, moverAt, people, state, update } from "./state.js";
import { isGivenUp } from "./study.js";
import { t } from "./translate.js";
import * as tree from "./tree.js";

/** @import { Node, Removal, State, Study } from "./types.js" */

/**
 * The game as the last Undo left it. A run of them is brought back as one.
 * @type {Study | null}
 */
let undone = null;

/** @returns {boolean} whether the shown move is the last of its line, and so can be taken back */
export function canUndo() {
  const { node, lesson, draft } = state;
  return node.children.length === 0 && Boolean(node.parent ?? node.end) && !lesson && !draft;
}

/** Takes back a declared end, or the last ply and as many as make it a person's turn again. */
export async function undo() {
  if (!canUndo()) return;
  const { node: last, study } = state;
  const isPersonsTurn = (/** @type {Node} */ node) => isPerson(moverAt(node.depth + 1));
  if (!last.parent || isGivenUp(last)) {
    const live = isPersonsTurn(last) ? last : null;
    await goTo(last, () => ({ ...removing(tree.cutEnd(last), study === undone), live }));
  } else {
    const isWatched = people().length === 0;
    let [top, target] = [last, last.parent];
    while (target.parent && !isWatched && !isPersonsTurn(target)) target = target.parent;
    while (top.parent !== target && top.parent?.children.length === 1) top = top.parent;
    await goTo(target, () => ({
      ...removing(tree.cutOut(top), study === undone),
      live: isWatched || target.children[0] ? null : target,
    }));
  }
  undone = state.study;
}

/** Deletes the shown move with all that follows it. */
export async function deleteFromHere() {
  const { node, live } = state;
  if (!node.parent) return;
  const isCut = live && tree.pathTo(live).includes(node);
  await goTo(node.parent, () => ({ ...removing(tree.cutOut(node)), live: isCut ? null : live }));
}

/**
 * @param {Omit<Removal, "depth">} branch
 * @param {boolean} [joinsLast]
 * @returns {Partial<State>}
 */
function removing(branch, joinsLast) {
  const removed = [...state.study.removed];
  const earlier = (joinsLast && removed.pop()) || [];
  removed.push([{ ...branch, depth: state.node.depth }, ...earlier]);
  return {
    study: { ...state.study, removed },
    notice: { kind: "info", text: () => t("deleted"), action: ["restore", bringBack] },
  };
}

/** Undoes the last deletion that is not yet undone. */
export async function bringBack() {
  const removed = [...state.study.removed];
  let shown = state.node;
  for (const removal of removed.pop() ?? []) {
    const first = tree.graft(state.study.root, removal);
    shown = tree.lineThrough(first)[removal.depth] ?? first;
  }
  update({ study: { ...state.study, removed }, live: null });
  await goTo(shown);
}

export function promote() {
  tree.promote(state.node);
  update({ study: { ...state.study }, notice: null });
}

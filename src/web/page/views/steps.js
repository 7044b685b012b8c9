/** Stepping through the tree by button or arrow key, and the tools for the shown move. */

import { button, byId } from "../dom.js";
import { bringBack, deleteFromHere, promote } from "../edit.js";
import { enqueue, goTo } from "../game.js";
import { state, update, watch } from "../state.js";
import { lineEnd, variationStart } from "../tree.js";

/** @import { Node } from "../types.js" */

/** The arrow keys have a meaning of their own in these. */
const OWN_KEYS = "textarea, select, input:not([type=checkbox]), dialog, #points, #rated-moves";

/** @type {Record<string, ((node: Node) => Node | null | undefined) | undefined>} */
const TARGETS = {
  Home: () => state.study.root,
  ArrowLeft: (node) => node.parent,
  ArrowRight: (node) => node.children[0],
  End: lineEnd,
  ArrowUp: (node) => sibling(node, -1),
  ArrowDown: (node) => sibling(node, 1),
};

/** @type {(node: Node, step: number) => Node | undefined} */
const sibling = (node, step) => node.parent?.children[node.parent.children.indexOf(node) + step];

export function showSteps() {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!TARGETS[key] || event.altKey || event.metaKey || state.draft) return;
    if (!(target instanceof Element) || target.closest(OWN_KEYS)) return;
    const isUpright = key === "ArrowUp" || key === "ArrowDown";
    if (isUpright && !TARGETS[key](state.node)) return;
    event.preventDefault();
    step(key);
  });
  const back = [button("first", () => step("Home")), button("back", () => step("ArrowLeft"))];
  const on = [button("forward", () => step("ArrowRight")), button("last", () => step("End"))];
  const enablePromote = button("promote", () => enqueue(promote));
  const enableDelete = button("delete", () => enqueue(deleteFromHere));
  const enableRestore = button("restore", () => enqueue(bringBack));
  watch(
    () => [state.node, state.study, state.draft === null],
    () => {
      const { node, study, draft } = state;
      for (const enable of [...back, enableDelete]) enable(!draft && node.parent !== null);
      for (const enable of on) enable(!draft && node.children.length > 0);
      enableRestore(study.removed.length > 0);
      enablePromote(variationStart(node) !== undefined);
    },
  );
  showComment();
}

/** @param {string} key */
function step(key) {
  enqueue(() => {
    const target = TARGETS[key]?.(state.node);
    return target && target !== state.node && goTo(target);
  });
}

/** While the field has the focus it stays with its move, even if the engine plays on. */
function showComment() {
  const field = byId("comment", HTMLInputElement);
  let node = state.node;
  const draw = () => {
    if (document.activeElement === field) return;
    node = state.node;
    field.value = node.comments.join(" ");
  };
  field.addEventListener("input", () => {
    node.comments = field.value.trim() ? [field.value.trim()] : [];
    update({ study: { ...state.study } });
  });
  field.addEventListener("keydown", (event) => event.key === "Enter" && field.blur());
  field.addEventListener("blur", draw);
  watch(() => [state.node], draw);
}

/** A game's moves as a tree. The first child of a node continues its line; the others vary it. */

import { isSameMove } from "./notation.js";

/** @import { Node, Ply, Removal } from "./types.js" */

/**
 * A node as the last child of `parent`, or a root.
 * @param {Node | null} parent
 * @param {Ply | Node} ply
 * @returns {Node}
 */
export function attach(parent, ply) {
  const { move = "", intro = [], comments = [], glyphs = [], end = null, outcome = null } = ply;
  const depth = parent ? parent.depth + 1 : 0;
  const node = { parent, depth, move, intro, comments, glyphs, end, outcome, children: [] };
  parent?.children.push(node);
  return node;
}

/** @param {Node} node */
function detach(node) {
  node.parent?.children.splice(node.parent.children.indexOf(node), 1);
}

/**
 * @param {Node} node
 * @returns {Node[]} from the root to `node`
 */
export function pathTo(node) {
  const path = [node];
  for (let above = node.parent; above; above = above.parent) path.push(above);
  return path.reverse();
}

/**
 * @param {Node} node
 * @returns {string[]} the moves that lead to it
 */
export const movesTo = (node) => pathTo(node).flatMap(({ move }) => move || []);

/**
 * @param {Node} node
 * @returns {string | undefined} the result of the line that ends there: the board's, or a stated one
 */
export const resultAt = (node) => node.outcome?.score ?? node.end?.result;

/**
 * @param {Node} node
 * @returns {Node} the last node of its line
 */
export function lineEnd(node) {
  while (node.children[0]) node = node.children[0];
  return node;
}

/**
 * @param {Node} node
 * @returns {Node[]} from the root through `node` to the end of its line
 */
export const lineThrough = (node) => pathTo(lineEnd(node));

/**
 * @param {Node} node
 * @returns {Node | undefined} the first move of its variation; none on the main line
 */
export const variationStart = (node) =>
  pathTo(node).findLast((step) => step.parent && step.parent.children[0] !== step);

/**
 * Makes the variation of `node` the line that it branched from.
 * @param {Node} node
 */
export function promote(node) {
  const first = variationStart(node);
  if (!first) return;
  detach(first);
  first.parent?.children.unshift(first);
}

/**
 * A line with a result is complete. As in PGN, a variation that repeats its last move goes on.
 * @param {Node} node
 * @returns {Node}
 */
function continuation(node) {
  if (!node.end || !node.parent) return node;
  const twin = node.parent.children.find((other) => other.move === node.move && !other.end);
  return twin ?? attach(node.parent, { move: node.move });
}

/**
 * The node for `move` after `node`, which is made if the tree lacks it.
 * @param {Node} node
 * @param {string} move
 * @returns {Node}
 */
export function grow(node, move) {
  const parent = continuation(node);
  return parent.children.find((child) => isSameMove(child.move, move)) ?? attach(parent, { move });
}

/**
 * The node for `move`, which is the mill of `node` with a capture that it owed.
 * @param {Node} node
 * @param {string} move
 * @returns {Node}
 */
export function complete(node, move) {
  const parent = node.parent ?? node;
  const known = parent.children.find((sibling) => isSameMove(sibling.move, move));
  const isBare = [node.intro, node.comments, node.glyphs].every((list) => list.length === 0);
  if (node.end) return known ?? attach(parent, { move });
  if (known && isBare) detach(node);
  if (known) return known;
  const whole = attach(null, { ...node, move });
  parent.children[parent.children.indexOf(node)] = whole;
  return Object.assign(whole, { parent, depth: node.depth });
}

/**
 * @param {Node} node
 * @param {Ply[]} plies
 * @returns {Omit<Removal, "depth">}
 */
const removal = (node, plies) => ({
  line: movesTo(node).slice(0, -1),
  index: node.parent?.children.indexOf(node) ?? 0,
  plies,
});

/** Takes `node` out of the tree, with all that follows it. */
export function cutOut(/** @type {Node} */ node) {
  const removed = removal(node, flatten(node));
  detach(node);
  return removed;
}

/** Takes the stated result off `node`. */
export function cutEnd(/** @type {Node} */ node) {
  const removed = removal(node, [{ move: node.move, ...(node.end && { end: node.end }) }]);
  node.end = null;
  return removed;
}

/**
 * Puts back what was cut out, in its old place. What was played since stays, beside it.
 * @param {Node} root
 * @param {Removal} removal
 * @returns {Node} its first move
 */
export function graft(root, { line, index, plies }) {
  const branch = unflatten(plies);
  if (!branch.move) return Object.assign(root, { end: branch.end });
  const first = join(continuation(line.reduce(grow, root)), branch, index);
  const pending = [{ node: first, branch }];
  for (const { node, branch } of pending) {
    pending.push(...branch.children.map((it, at) => ({ node: join(node, it, at), branch: it })));
  }
  return first;
}

/** @type {(parent: Node, branch: Node, index: number) => Node} */
function join(parent, branch, index) {
  const clashes = (/** @type {Node} */ one, /** @type {Node} */ other) =>
    one.end && (other.end || other.children.length > 0);
  const known = parent.children.find(
    (it) => isSameMove(it.move, branch.move) && !clashes(it, branch) && !clashes(branch, it),
  );
  const node = known ?? attach(parent, branch);
  node.end ??= branch.end;
  node.intro = [...new Set([...branch.intro, ...node.intro])];
  node.comments = [...new Set([...branch.comments, ...node.comments])];
  node.glyphs = [...new Set([...branch.glyphs, ...node.glyphs])];
  detach(node);
  parent.children.splice(index, 0, node);
  return node;
}

/**
 * @param {Node} root
 * @returns {Node[]} every node, each after its parent and its elder siblings
 */
export function allNodes(root) {
  const nodes = [root];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  return nodes;
}

/**
 * The tree as a list, for storage and requests. Empty fields are left out.
 * @param {Node} root
 * @returns {Ply[]}
 */
export function flatten(root) {
  const nodes = allNodes(root);
  const indices = new Map(nodes.map((node, index) => [node, index]));
  return nodes.map(({ parent, move, intro, comments, glyphs, end, outcome }, index) => ({
    ...(parent && index > 0 && { parent: indices.get(parent) }),
    ...(move && { move }),
    ...(intro.length > 0 && { intro }),
    ...(comments.length > 0 && { comments }),
    ...(glyphs.length > 0 && { glyphs }),
    ...(end && { end }),
    ...(outcome && { outcome }),
  }));
}

/**
 * @param {Ply[]} plies
 * @returns {Node} the root
 */
export function unflatten([first = {}, ...plies]) {
  const root = attach(null, first);
  const nodes = [root];
  for (const ply of plies) nodes.push(attach(nodes[ply.parent ?? 0] ?? root, ply));
  return root;
}

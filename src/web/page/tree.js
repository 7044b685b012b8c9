/** A game's moves as a tree. The first child of a node continues its line; the others vary it. */

/** @import { Node, Ply } from "./types.js" */

/**
 * A node as the last child of `parent`, or a root.
 * @param {Node | null} parent
 * @param {Partial<Ply>} ply
 * @returns {Node}
 */
export function attach(parent, { move = "", intro = [], comments = [], glyphs = [], end = null }) {
  const depth = parent ? parent.depth + 1 : 0;
  const node = { parent, depth, move, intro, comments, glyphs, end, children: [] };
  parent?.children.push(node);
  return node;
}

/** @param {Node} node */
export function detach(node) {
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
 * The node for `move` after `node`, which is made if the tree lacks it.
 * @param {Node} node
 * @param {string} move
 * @returns {Node}
 */
export function grow(node, move) {
  // A line with a result is complete. As in PGN, a variation that repeats its last move goes on.
  if (node.end && node.parent) {
    const twin = node.parent.children.find((other) => other.move === node.move && !other.end);
    node = twin ?? attach(node.parent, { move: node.move });
  }
  return node.children.find((child) => child.move === move) ?? attach(node, { move });
}

/**
 * The node for `move`, which is the mill of `node` with the capture that it owed.
 * @param {Node} node
 * @param {string} move
 * @returns {Node}
 */
export function complete(node, move) {
  const parent = node.parent ?? node;
  const known = parent.children.find((sibling) => sibling.move === move);
  const isBare = [node.intro, node.comments, node.glyphs].every((list) => list.length === 0);
  if (node.end) return known ?? attach(parent, { move });
  if (known && isBare) detach(node);
  if (known) return known;
  const whole = attach(null, { ...node, move, parent: 0 });
  parent.children[parent.children.indexOf(node)] = whole;
  return Object.assign(whole, { parent, depth: node.depth });
}

/**
 * @param {Node} root
 * @returns {Node[]} every node, each after its parent and its elder siblings
 */
export function allNodes(root) {
  const nodes = [root];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}

/**
 * The tree as a list, for storage and requests. Empty fields are left out.
 * @param {Node} root
 * @returns {Partial<Ply>[]}
 */
export function flatten(root) {
  const nodes = allNodes(root);
  const indices = new Map(nodes.map((node, index) => [node, index]));
  return nodes.map(({ parent, move, intro, comments, glyphs, end }) => ({
    ...(parent && { parent: indices.get(parent), move }),
    ...(intro.length > 0 && { intro }),
    ...(comments.length > 0 && { comments }),
    ...(glyphs.length > 0 && { glyphs }),
    ...(end && { end }),
  }));
}

/**
 * @param {Partial<Ply>[]} plies
 * @returns {Node} the root
 */
export function unflatten([first = {}, ...plies]) {
  const root = attach(null, first);
  const nodes = [root];
  for (const ply of plies) nodes.push(attach(nodes[ply.parent ?? 0] ?? root, ply));
  return root;
}

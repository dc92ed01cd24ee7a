// Draws the search tree: a node for each queen placed, with the branch in force picked out.

import { svg } from "./dom.js";

/** @import { Square } from "./address.js" */
/** @typedef {{step: number, path: Square[], solvedAt: number | null}} TreeNode */
/** @typedef {{children: Twig[], isSolved: boolean, isLive: boolean}} Twig */

const WIDTH = 540;
const HEIGHT = 170;
const EDGE = 9;
const WIDEST_GAP = 44;
const MOST_NODES_SHOWN = 300;

/**
 * The latest nodes by this step, with their ancestors.
 * @param {TreeNode[]} nodes In the order in which they were placed.
 * @param {number} step
 */
export function nodesShown(nodes, step) {
  const grown = nodes.filter((node) => node.step <= step);
  const [oldest, ...later] = grown.slice(-MOST_NODES_SHOWN);
  return oldest ? [...grown.filter((node) => leadsTo(node, oldest.path)), ...later] : [];
}

/** @type {(node: TreeNode, queens: Square[]) => boolean} */
function leadsTo({ path }, queens) {
  return path.every((square, depth) => `${square}` === `${queens[depth]}`);
}

/**
 * @param {TreeNode[]} nodes
 * @param {{step: number, queens: Square[], hasSolution: boolean}} now
 * @param {number} depth
 */
export function drawTree(nodes, { step, queens, hasSolution }, depth) {
  /** @type {Twig} */
  const root = { children: [], isSolved: hasSolution, isLive: true };
  const branch = [root];
  for (const node of nodes) {
    const isSolved = node.solvedAt !== null && node.solvedAt <= step;
    const twig = { children: [], isSolved, isLive: leadsTo(node, queens) };
    branch[node.path.length - 1].children.push(twig);
    branch[node.path.length] = twig;
  }
  const label = `A tree of ${nodes.length} placed queens`;
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  return svg("svg", attributes, ...layOut(root, depth));
}

/** @type {(twig: Twig) => number} */
function leaves(twig) {
  return twig.children.reduce((sum, child) => sum + leaves(child), 0) || 1;
}

/**
 * Leaves are spaced evenly, and each parent stands midway over its children.
 * @param {Twig} root
 * @param {number} depth
 */
function layOut(root, depth) {
  const gap = Math.min(WIDEST_GAP, (WIDTH - 2 * EDGE) / leaves(root));
  const smallRadius = Math.max(1.3, Math.min(4, gap / 2.5, 60 / depth));
  const branches = svg("g", {});
  const marks = svg("g", {});
  let lastLeaf = (WIDTH - gap * (leaves(root) + 1)) / 2;

  /** @type {(twig: Twig, level: number) => [number, number]} Returns where it put the twig. */
  const place = (twig, level) => {
    const below = twig.children.map((child) => place(child, level + 1));
    if (below.length === 0) lastLeaf += gap;
    const x = below.length === 0 ? lastLeaf : (below[0][0] + below[below.length - 1][0]) / 2;
    const y = EDGE + (level * (HEIGHT - 2 * EDGE)) / depth;
    twig.children.forEach(({ isLive }, index) => {
      const line = { d: `M${x} ${y}L${below[index]}`, class: isLive ? "branch live" : "branch" };
      branches.append(svg("path", line));
    });
    const look = twig.isSolved ? "solved" : twig.isLive ? "live" : "";
    marks.append(svg("circle", { cx: x, cy: y, r: look ? 4 : smallRadius, class: `node ${look}` }));
    return [x, y];
  };
  place(root, 0);
  return [branches, marks];
}

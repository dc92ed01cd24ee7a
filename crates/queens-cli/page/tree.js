// Draws the search tree: a node for each queen placed, with the branch in force picked out.

import { svg } from "./page.js";

/** @import { Square } from "./page.js" */
/** @typedef {{children: Map<string, Twig>, solved: boolean, live: boolean}} Twig */

const [WIDTH, HEIGHT, EDGE] = [540, 190, 9];

/**
 * @param {{path: Square[], solved: boolean}[]} nodes In the order in which they were placed.
 * @param {Square[]} live The queens on the board.
 * @param {number} depth
 */
export function drawTree(nodes, live, depth) {
  /** @type {() => Twig} */
  const bud = () => ({ children: new Map(), solved: false, live: false });
  const root = { ...bud(), live: true };
  /** @type {(path: Square[]) => Twig[]} */
  const grow = (path) => {
    let twig = root;
    return path.map((square) => {
      const child = twig.children.get(`${square}`) ?? bud();
      twig.children.set(`${square}`, child);
      return (twig = child);
    });
  };
  for (const { path, solved } of nodes) grow(path)[path.length - 1].solved = solved;
  for (const twig of grow(live)) twig.live = true;

  /** @type {(twig: Twig) => number} */
  const leaves = (twig) =>
    [...twig.children.values()].reduce((sum, child) => sum + leaves(child), 0) || 1;
  const gap = Math.min(44, (WIDTH - 2 * EDGE) / leaves(root));
  const radius = Math.max(1.3, Math.min(4, gap / 2.5, 60 / depth));
  const [branches, marks] = [svg("g", {}), svg("g", {})];
  let nextLeaf = (WIDTH - gap * (leaves(root) - 1)) / 2;

  /** @type {(twig: Twig, level: number) => [number, number]} Returns where it put the twig. */
  const place = (twig, level) => {
    const children = [...twig.children.values()];
    const places = children.map((child) => place(child, level + 1));
    const x = places.length
      ? (places[0][0] + places[places.length - 1][0]) / 2
      : (nextLeaf += gap) - gap;
    const y = EDGE + (level * (HEIGHT - 2 * EDGE)) / depth;
    places.forEach((to, index) =>
      branches.append(
        svg("path", {
          d: `M${x} ${y}L${to}`,
          class: children[index].live ? "branch live" : "branch",
        }),
      ),
    );
    const look = twig.solved ? "solved" : twig.live ? "live" : "";
    marks.append(
      svg("circle", {
        cx: x,
        cy: y,
        r: twig.solved ? 5 : twig.live ? 4 : radius,
        class: `node ${look}`,
      }),
    );
    return [x, y];
  };
  place(root, 0);
  return svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `A tree of ${nodes.length} placed queens`,
    },
    branches,
    marks,
  );
}

// Classification trees. Each kind of node has a shape of its own.
import {badge, count, h, svg, table} from "../shared/dom.js";
import {heading, legend, star} from "./steps.js";

const MOST_WIDTH = 900; // a wider tree is shown as a table
const [LETTER, HEIGHT, ROW, GAP, MARGIN] = [8.5, 28, 62, 12, 14];

const widthOf = ({kind, label}) => (kind === "mu" ? HEIGHT : Math.max(36, LETTER * [...label].length + (kind === "twin-test" ? 34 : 20)));
const box = (width, height, rx, name = "shape") => svg("rect", {class: name, x: -width / 2, y: -height / 2, width, height, rx});

function hexagon(width, height) {
  const [x, y] = [width / 2, height / 2];
  return svg("path", {class: "shape", d: `M${-x} 0l${y * 0.7} ${-y}H${x - y * 0.7}L${x} 0l${-y * 0.7} ${y}H${y * 0.7 - x}z`});
}

const SHAPES = {
  test: (width) => box(width, HEIGHT, 3),
  "twin-test": (width) => [hexagon(width, HEIGHT), hexagon(width - 8, HEIGHT - 7)],
  leaf: (width) => box(width, HEIGHT, HEIGHT / 2),
  mu: (width) => box(width, HEIGHT, HEIGHT / 2),
};

// Each subtree gets a strip of its own. A node always comes after its parent.
function place(nodes) {
  const placed = nodes.map((node) => ({...node, children: []}));
  placed.forEach((node) => placed[node.parent]?.children.push(node));
  const below = (node) => node.children.reduce((sum, child) => sum + child.strip, 0);
  for (const node of [...placed].reverse()) {
    node.children.sort((a, b) => a.edge.localeCompare(b.edge));
    node.strip = Math.max(widthOf(node) + GAP, LETTER * (node.edge?.length ?? 0) + GAP, below(node));
  }
  Object.assign(placed[0], {left: 0, y: 0});
  for (const node of placed) {
    let left = node.left + (node.strip - below(node)) / 2;
    for (const child of node.children) {
      Object.assign(child, {left, y: node.y + ROW});
      left += child.strip;
    }
  }
  for (const node of [...placed].reverse()) {
    const [first, last] = [node.children[0], node.children[node.children.length - 1]];
    const room = (widthOf(node) + GAP) / 2;
    const middle = first ? (first.x + last.x) / 2 : node.left + node.strip / 2;
    node.x = Math.max(node.left + room, Math.min(node.left + node.strip - room, middle));
  }
  return placed;
}

function drawBranch(parent, child) {
  const [fork, top] = [parent.y + HEIGHT / 2 + 8, child.y - HEIGHT / 2];
  return svg("g", {class: "edge"},
    svg("path", {class: "wire", d: `M${parent.x} ${parent.y}V${fork}H${child.x}V${top}`}),
    svg("text", {x: child.x, y: (fork + top) / 2, "font-size": 12}, child.edge));
}

const drawNode = (node) => svg("g", {class: [node.kind, node.new && "lit"], transform: `translate(${node.x} ${node.y})`},
  SHAPES[node.kind](widthOf(node)), svg("text", {}, node.label),
  node.new && svg("text", {class: "star", x: widthOf(node) / 2 + 1, y: -HEIGHT / 2 - 4}, "✱"));

function wayTo(node, placed) {
  const tests = [];
  for (let at = node; at.parent !== null; at = placed[at.parent]) tests.unshift(`${placed[at.parent].label} → ${at.edge}`);
  return tests.join(",  ");
}

const drawLeaves = (placed) => table("The tree's leaves", ["Leaf", "Tests and their answers, from the root"],
  placed.filter(({children}) => !children.length).sort((a, b) => a.x - b.x).map((leaf) => h("tr", {class: "mono"},
    h("th", {scope: "row", class: leaf.new && "fresh"}, leaf.label, leaf.new && star()), h("td", {}, wayTo(leaf, placed)))));

function drawTree({level, nodes}) {
  const placed = place(nodes);
  const width = placed[0].strip + MARGIN;
  const height = Math.max(...placed.map(({y}) => y)) + HEIGHT + 2 * MARGIN;
  const leaves = placed.filter(({children}) => !children.length).map((leaf) => `${leaf.label} after ${wayTo(leaf, placed) || "no test"}`);
  const name = level !== null && h("figcaption", {}, "T", h("sub", {}, level));
  if (width > MOST_WIDTH) return h("figure", {class: "listed"}, name, drawLeaves(placed));
  return h("figure", {class: "drawing tree", style: {"--natural": `${width / (level === null ? 13 : 16)}rem`}}, name,
    svg("svg", {viewBox: `${-MARGIN / 2} ${-HEIGHT / 2 - MARGIN} ${width} ${height}`, role: "img", "aria-label": `A tree with the leaves ${leaves.join("; ")}`},
      placed.map((node) => node.children.map((child) => drawBranch(node, child))), placed.map(drawNode)));
}

const sample = (kind) => h("span", {class: "drawing tree"},
  svg("svg", {viewBox: "-24 -16 48 32", "aria-hidden": "true"}, svg("g", {class: kind}, SHAPES[kind](kind === "mu" ? HEIGHT : 44))));

export function drawTrees(step, byLevel) {
  const trees = step.trees ?? [];
  const key = byLevel
    ? [[sample("twin-test"), "twin test: the string, then with its first bit flipped"], [sample("test"), "single test"],
      [sample("leaf"), "a node's access string"], [sample("mu"), "μ: no node"]]
    : [[sample("test"), "distinguishing string"], [sample("leaf"), "a state's access string"]];
  return [
    heading(byLevel ? "Classification trees" : "Classification tree", byLevel && trees.length > 0 && badge("plain", count(trees.length, "level"))),
    trees.length ? h("div", {class: ["forest", byLevel && "levels"]}, trees.map(drawTree)) : h("p", {class: "empty"}, "There is nothing to classify yet."),
    legend(...key, [star(), "new"]),
  ];
}

// The way of each edge between placed nodes, and a free place for each label. A sheet remembers
// what has been drawn, so that what comes later can keep clear of it.
import {cheapest, distance, mean} from "./layout.js";

export const RADIUS = 21;
const [LETTER, LINE, HEAD] = [8.5, 16, 9];
const GAP = 8; // round a label, so that two never read as one
const STEPS = Array.from({length: 19}, (_, i) => (i + 1) / 20);
const COMPASS = Array.from({length: 16}, (_, i) => (i * Math.PI) / 8 - Math.PI / 2);

const towards = (point, angle, far) => ({x: point.x + far * Math.cos(angle), y: point.y + far * Math.sin(angle)});
const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
const between = (a, b, t) => ({x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t});
const pair = ({x, y}) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const turn = (a, b) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b)));

// The point at `t` on the Bézier curve with these control points.
function along(controls, t) {
  let points = controls;
  while (points.length > 1) points = points.slice(1).map((to, i, rest) => between(i ? rest[i - 1] : points[0], to, t));
  return points[0];
}

// The SVG paths of a curve and of the arrowhead at its end.
function arrow(controls) {
  const [before, tip] = controls.slice(-2);
  const back = bearing(tip, before);
  const shortened = [...controls.slice(1, -1), towards(tip, back, HEAD - 2)];
  return {
    controls,
    wire: `M${pair(controls[0])}${"LQC"[controls.length - 2]}${shortened.map(pair).join(" ")}`,
    head: `M${[tip, towards(tip, back - 0.42, HEAD + 1), towards(tip, back + 0.42, HEAD + 1)].map(pair).join("L")}z`,
  };
}

function curve(from, to, bend) {
  const control = towards(between(from, to, 0.5), bearing(from, to) - Math.PI / 2, bend);
  return [towards(from, bearing(from, control), RADIUS), control, towards(to, bearing(to, control), RADIUS + 1)];
}

function boxOf(lines) {
  return {w: (Math.max(...lines.map((line) => [...line].length)) * LETTER) / 2 + 2, h: (lines.length * LINE) / 2};
}

// The box, moved from `point` at `angle` until it just clears it.
function beside(point, angle, box) {
  const reach = Math.abs(Math.cos(angle)) * box.w + Math.abs(Math.sin(angle)) * box.h;
  return {...box, ...towards(point, angle, reach + 3)};
}

const overlap = (a, b) => Math.max(0, Math.min(a.w + b.w - Math.abs(a.x - b.x), a.h + b.h - Math.abs(a.y - b.y)));

export class Sheet {
  constructor(nodes) {
    this.nodes = nodes;
    this.boxes = nodes.map((node) => ({...node, w: RADIUS, h: RADIUS}));
    this.middle = {x: mean(nodes.map(({x}) => x)), y: mean(nodes.map(({y}) => y))};
    this.ink = [];
    this.taken = new Map(nodes.map((node) => [node, []])); // the angles at which things meet each node
  }

  trace(controls) {
    this.ink.push(...STEPS.map((t) => ({...along(controls, t), w: 2, h: 2})));
    return arrow(controls);
  }

  crowding(node, angle, room) {
    return this.taken.get(node).reduce((sum, other) => sum + Math.max(0, room - turn(angle, other)) ** 2, 0);
  }

  // `bends` are the choices: how far the curve's control point lies to the left of the straight way.
  link(from, to, bends) {
    const others = this.nodes.filter((node) => node !== from && node !== to);
    const cost = (bend) => {
      const controls = curve(from, to, bend);
      const points = STEPS.map((t) => along(controls, t));
      const grazing = others.map((node) => Math.max(0, RADIUS + 13 - Math.min(...points.map((p) => distance(p, node)))));
      const crowding = [from, to].map((node) => this.crowding(node, bearing(node, controls[1]), 0.35));
      return Math.abs(bend) + 25 * grazing.reduce((sum, each) => sum + each, 0) + 500 * (crowding[0] + crowding[1]);
    };
    const controls = curve(from, to, cheapest(bends, cost));
    for (const node of [from, to]) this.taken.get(node).push(bearing(node, controls[1]));
    return this.trace(controls);
  }

  // The freest side of a node, as near to `liked` as may be.
  claim(node, liked) {
    const blocked = (angle) => this.clash({...towards(node, angle, RADIUS + 34), w: 16, h: 16});
    const angle = cheapest(COMPASS, (each) => this.crowding(node, each, 1.3) + blocked(each) / 60 + turn(each, liked) / 12);
    this.taken.get(node).push(angle - 0.25, angle + 0.25);
    return angle;
  }

  entry(node, liked) {
    const angle = this.claim(node, liked);
    return this.trace([towards(node, angle, RADIUS + 28), towards(node, angle, RADIUS + 1)]);
  }

  loop(node) {
    const angle = this.claim(node, -Math.PI / 2);
    const corners = [[-0.42, RADIUS], [-0.5, RADIUS + 44], [0.5, RADIUS + 44], [0.42, RADIUS + 1]];
    return this.trace(corners.map(([aside, far]) => towards(node, angle + aside, far)));
  }

  clash(box) {
    const sum = (things) => things.reduce((total, other) => total + overlap(box, other), 0);
    return 4 * sum(this.boxes) + sum(this.ink);
  }

  place(choices) {
    const box = cheapest(choices, (each, rank) => this.clash(each) + rank);
    this.boxes.push({...box, w: box.w + GAP, h: box.h + GAP});
    return box;
  }

  // The box for an edge's label: at its middle and on its outer side, if there is room.
  label({controls}, lines) {
    const chord = between(controls[0], controls[controls.length - 1], 0.5);
    return this.place([0.5, 0.38, 0.62, 0.26, 0.74].flatMap((t) => {
      const point = along(controls, t);
      const normal = bearing(point, along(controls, t + 0.01)) - Math.PI / 2;
      const outward = (from, angle) => distance(towards(point, angle, 5), from);
      const inward = (angle) => Math.sin(angle) / 10 - outward(chord, angle) - outward(this.middle, angle) / 10;
      return [normal, normal + Math.PI].sort((a, b) => inward(a) - inward(b)).map((angle) => beside(point, angle, boxOf(lines)));
    }));
  }

  caption(node, text) {
    const sides = [4, 0, 8, 3, 5, 1, 7, 2, 6, 9, 15, 10, 14, 12].map((i) => (i * Math.PI) / 8);
    return this.place(sides.map((angle) => beside(towards(node, angle, RADIUS), angle, boxOf([text]))));
  }

  bounds() {
    const all = [...this.boxes, ...this.ink];
    const least = (measure) => all.reduce((low, box) => Math.min(low, measure(box)), Infinity) - 8;
    const [x, y] = [least((box) => box.x - box.w), least((box) => box.y - box.h)];
    return {x, y, width: -least((box) => -box.x - box.w) - x, height: -least((box) => -box.y - box.h) - y};
  }
}

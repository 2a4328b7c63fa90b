// Draws an automaton or an OBDD. It runs in the browser, so it never delays a query.
import {count, h, svg} from "./dom.js";
import {spread, stack} from "./layout.js";
import {SINKS, hasStateOutputs, isObdd, labelsTransitions, sizeOf, startOf, successors, traitsOf} from "./model.js";
import {RADIUS, Sheet} from "./route.js";

// A model with more states or edges than this is drawn in part.
const MOST = {automaton: {states: 20, edges: 48}, obdd: {states: 48, edges: 96}};
const LONGEST_LABEL = 20;
const MOST_LINES = 4;

function clip(text, most = LONGEST_LABEL) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

// The edges among `states`: {from, to, columns, dashed}, by place in `states`. A pair has at most one solid and one dashed.
function edgesAmong(model, states, pending = []) {
  const unsure = new Set(pending.map(String));
  const places = new Map(states.map((state, place) => [state, place]));
  const edges = new Map();
  states.forEach((state, from) => successors(model, state).forEach((next, column) => {
    if (!places.has(next)) return;
    const dashed = isObdd(model) ? column === 0 : unsure.has(`${state},${column}`);
    const key = `${from} ${next} ${dashed}`;
    if (!edges.has(key)) edges.set(key, {from, to: places.get(next), columns: [], dashed});
    edges.get(key).columns.push(column);
  }));
  return [...edges.values()];
}

// All the states, the start first; or as many as fit, breadth first from `focus`.
function statesToDraw(model, focus) {
  const most = MOST[isObdd(model) ? "obdd" : "automaton"];
  const fits = (states) => edgesAmong(model, states).length <= most.edges;
  const start = startOf(model) ?? 0; // an unfinished model may have none
  if (sizeOf(model) <= most.states) {
    const all = [...new Set([start, ...Array(sizeOf(model)).keys()])];
    if (fits(all)) return all;
  }
  const near = new Set([...focus, start].slice(0, most.states));
  for (const state of near) {
    for (const next of successors(model, state)) if (next !== null && near.size < most.states) near.add(next);
  }
  const states = [...near].slice(0, Math.round(most.states * 0.7));
  while (!fits(states)) states.pop();
  return states;
}

function labelOf(model, state, columns) {
  if (!labelsTransitions(model)) return [clip(columns.map((column) => model.alphabet[column]).join(","))];
  const lines = columns.map((column) => `${clip(model.alphabet[column], 10)}/${clip(model.outputs[state][column] ?? "?", 10)}`);
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), `+${lines.length - MOST_LINES + 1} more`] : lines;
}

const joined = (edges) => [...new Map(edges.filter(({from, to}) => from !== to)
  .map(({from, to}) => [`${Math.min(from, to)} ${Math.max(from, to)}`, [from, to]])).values()];

function placeAutomaton(model, states, edges) {
  edges.forEach((edge) => (edge.lines = labelOf(model, states[edge.from], edge.columns)));
  const widest = Math.max(1, ...edges.flatMap(({lines}) => lines.map((line) => line.length)));
  const length = 98 + 11 * widest + Math.min(30, edges.length);
  return spread(states.length, joined(edges)).map(({x, y}) => ({x: x * length, y: y * length}));
}

const variableOf = (model, node) => (node < SINKS ? model.variables : model.nodes[node - SINKS][0]);

function placeDiagram(model, states, edges) {
  const used = [...new Set(states.map((node) => variableOf(model, node)))].sort((a, b) => a - b);
  const rows = states.map((node) => used.indexOf(variableOf(model, node)));
  return stack(rows, joined(edges)).map(({x, y}) => ({x: x * 108, y: y * 74}));
}

function routeEdges(sheet, edges) {
  const sways = [0, 18, 36, 56, 80, 110, 150, 200];
  const twinned = (edge) => edges.some((other) => other.from === edge.to && other.to === edge.from);
  const bendsOf = (edge) => (twinned(edge) ? sways.slice(2) : sways.flatMap((sway) => [sway, -sway]));
  for (const edge of edges.filter(({from, to}) => from !== to)) {
    edge.arrow = sheet.link(sheet.nodes[edge.from], sheet.nodes[edge.to], bendsOf(edge));
  }
}

const arrowShapes = ({wire, head}) => [svg("path", {class: "wire", d: wire}), svg("path", {class: "head", d: head})];

function edgeShape(model, sheet, edge, lit) {
  const box = edge.lines && sheet.label(edge.arrow, edge.lines);
  const line = (text, i) => svg("text", {x: box.x, y: box.y + 16 * (i - (edge.lines.length - 1) / 2)}, text);
  return svg("g", {class: ["edge", lit && "lit", edge.dashed && "low"]},
    arrowShapes(edge.arrow), edge.lines?.map(line));
}

function stateShape(model, state, {x, y}, name, classes) {
  const sink = isObdd(model) && state < SINKS;
  const accepting = model.accepting?.includes(state);
  const ring = (r) => svg("circle", {class: "shape", cx: x, cy: y, r});
  const line = (text, rise, most) => svg("text", {x, y: y - rise, "font-size": Math.min(most, (rise ? 50 : 58) / text.length)}, text);
  // A Moore state has its output under its name.
  const lines = hasStateOutputs(model)
    ? [line(clip(name, 7), 9, 11), svg("path", {class: "shape", d: `M${x - RADIUS} ${y}h${2 * RADIUS}`}), line(clip(model.outputs[state] ?? "?", 7), -9, 13),
      svg("title", {}, model.outputs[state] ?? "?")]
    : line(clip(name, 7), 0, 14);
  return svg("g", {class: ["state", sink && "sink", accepting && "accepting", ...classes]},
    sink ? svg("rect", {class: "shape", x: x - 18, y: y - 18, width: 36, height: 36, rx: 5}) : ring(RADIUS),
    accepting && ring(RADIUS - 4),
    lines);
}

function nameOf(model, state, options) {
  if (!isObdd(model)) return options.name?.(state) ?? `q${state}`;
  const variable = variableOf(model, state);
  return state < SINKS ? String(state) : (options.variables ?? model.names)?.[variable] ?? `x${variable}`;
}

function captionShape(sheet, point, caption) {
  if (!caption) return null;
  const {x, y} = sheet.caption(point, clip(caption));
  return svg("text", {class: "caption", x, y}, clip(caption));
}

function shapesOf(model, states, edges, sheet, options) {
  routeEdges(sheet, edges);
  const start = sheet.nodes[states.indexOf(startOf(model))];
  const entry = start && arrowShapes(sheet.entry(start, isObdd(model) ? -Math.PI / 2 : Math.PI));
  edges.filter(({from, to}) => from === to).forEach((edge) => (edge.arrow = sheet.loop(sheet.nodes[edge.from])));
  const [litStates, litEdges] = [new Set(options.states), new Set(options.edges?.map(String))];
  const isLit = ({from, columns}) => columns.some((column) => litEdges.has(`${states[from]},${column}`));
  const isCut = (state) => successors(model, state).some((next) => next !== null && !states.includes(next));
  return [
    entry,
    [...edges].sort((a, b) => isLit(a) - isLit(b)).map((edge) => edgeShape(model, sheet, edge, isLit(edge))),
    states.map((state, i) => stateShape(model, state, sheet.nodes[i], nameOf(model, state, options),
      [litStates.has(state) && "lit", isCut(state) && "faint"])),
    states.map((state, i) => captionShape(sheet, sheet.nodes[i], options.caption?.(state))),
  ];
}

// Gives a <figure>. An OBDD's states are its node ids, and its columns 0 (low) and 1 (high). Options:
//   states     ids to highlight; a large model is drawn around them
//   edges      [state, column] pairs to highlight
//   pending    an automaton's [state, column] pairs to draw dashed
//   name       state => what an automaton's circle holds, in place of "q0"
//   caption    state => text to put beside it, such as its access string
//   variables  an OBDD's names for them
export function drawModel(model, options = {}) {
  const states = statesToDraw(model, options.states ?? []);
  const edges = edgesAmong(model, states, options.pending);
  const sheet = new Sheet((isObdd(model) ? placeDiagram : placeAutomaton)(model, states, edges));
  const shapes = shapesOf(model, states, edges, sheet, options);
  const {x, y, width, height} = sheet.bounds();
  const all = count(sizeOf(model), isObdd(model) ? "node" : "state");
  const notes = [
    states.length < sizeOf(model) && `Showing ${states.length} of ${all}. Those with a dashed outline lead on to others.`,
    isObdd(model) && edges.length && "Dashed arrow: the variable is 0. Solid arrow: it is 1.",
  ].filter(Boolean);
  return h("figure", {class: "drawing", style: {"--natural": `${width / 14}rem`, "--natural-height": `${height / 14}rem`}},
    svg("svg", {viewBox: `${x} ${y} ${width} ${height}`, role: "img", "aria-label": `${traitsOf(model).title} with ${all}`}, shapes),
    notes.length > 0 && h("figcaption", {}, notes.join(" ")));
}

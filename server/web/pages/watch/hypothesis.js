// The hypothesis, with its access strings and what the step changed or refuted.
import {badge, count, h, table} from "../shared/dom.js";
import {drawModel} from "../shared/draw.js";
import {SINKS, hasStateOutputs, isObdd, labelsTransitions, run, sizeOf, successors, traitsOf} from "../shared/model.js";
import {heading, legend, star} from "./steps.js";

const MOST_DRAWN = {automaton: 12, obdd: 24};

const isLarge = (model) => sizeOf(model) > MOST_DRAWN[isObdd(model) ? "obdd" : "automaton"];
const nameOf = (model, state) => (!isObdd(model) ? `q${state}` : state < SINKS ? `sink ${state}` : `n${state}`);

function wordOf(text, model) {
  if (isObdd(model)) return text;
  if (text === "ε") return [];
  return model.alphabet.every((name) => [...name].length === 1) ? [...text] : text.split(" ");
}

// `lit` is {states, edges, pending}, as for a drawing.
function drawTransitions(model, access, lit) {
  const litEdges = new Set(lit.edges?.map(String));
  const pending = new Set(lit.pending?.map(String));
  const marked = (tag, isLit, text) => h(tag, {class: isLit && "fresh", scope: tag === "th" && "row"}, text, isLit && star());
  const about = (state) => (isObdd(model) ? model.names?.[model.nodes[state - SINKS][0]] ?? `x${model.nodes[state - SINKS][0]}`
    : hasStateOutputs(model) ? model.outputs[state] ?? "?" : model.accepting.includes(state) ? "yes" : "no");
  const row = (state) => h("tr", {class: "mono"},
    marked("th", lit.states?.includes(state), nameOf(model, state)), access && h("td", {}, access[state]),
    !labelsTransitions(model) && h("td", {}, about(state)),
    successors(model, state).map((next, column) => marked("td", litEdges.has(`${state},${column}`),
      [nameOf(model, next), pending.has(`${state},${column}`) && "?", labelsTransitions(model) && ` / ${model.outputs[state][column] ?? "?"}`])));
  const headings = [isObdd(model) ? "Node" : "State", access && "Access string",
    !labelsTransitions(model) && {acceptance: "Accepts", output: "Output", variable: "Variable"}[traitsOf(model).label],
    ...(model.alphabet ?? ["0", "1"])];
  return table("Transitions", headings.filter(Boolean), [...Array(sizeOf(model)).keys()].slice(isObdd(model) ? SINKS : 0).map(row));
}

export function drawMachine(model, access = null, lit = {}) {
  if (isLarge(model)) return drawTransitions(model, access, lit);
  return drawModel(model, {...lit, caption: (state) => (isObdd(model) && state < SINKS ? null : access?.[state])});
}

function changesOf({changed: {added, edges}, hypothesis, sifted}) {
  return [
    added.length > 0 && badge("warn", `+ ${count(added.length, traitsOf(hypothesis).row)}`),
    sifted ? badge("warn", `${count(sifted.length, "edge")} sifted`) : edges.length > 0 && badge("warn", `${count(edges.length, "edge")} changed`),
  ];
}

// `early` is for the steps before a table has given its first hypothesis.
export function drawHypothesis(step, early) {
  const {hypothesis: model, counterexample, changed, sifted, pending} = step;
  if (early) return [heading("Hypothesis"), h("p", {class: "empty"}, "There is none until the table is closed and consistent.")];
  const lit = counterexample ? run(model, wordOf(counterexample, model)) : {states: changed.added, edges: sifted ?? changed.edges, pending};
  const mark = isLarge(model) ? star() : h("span", {class: "stroke"});
  return [
    heading("Hypothesis", counterexample ? badge("bad", `wrong on ${counterexample}`) : changesOf(step)),
    drawMachine(model, step.access, lit),
    legend(!isLarge(model) && [h("span", {class: "mono access"}, isObdd(model) ? "01" : "ε"), "access string"],
      [mark, counterexample ? "the counterexample's path" : sifted ? "sifted in this step" : "changed in this step"],
      pending && [isLarge(model) ? "?" : h("span", {class: "stroke pending"}), "not yet at a leaf"]),
  ];
}

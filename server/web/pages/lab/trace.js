// A counterexample, followed through her hypothesis as it now stands.
import {shownAnswer, shownWord, variablesOf} from "../shared/classroom.js";
import {h} from "../shared/dom.js";
import {SINKS, hasStateOutputs, isObdd, labelsTransitions, same} from "../shared/model.js";
import {nameOf} from "./draft.js";

const MOST_STEPS = 300;

function stepText(exercise, model, [state, column]) {
  if (isObdd(exercise)) return `${variablesOf(exercise)[model.nodes[state - SINKS][0]]}=${column}`;
  return model.alphabet[column] + (labelsTransitions(exercise) ? `/${model.outputs[state][column]}` : "");
}

function steps(exercise, answer, {model, path, step, choose}) {
  const output = (i) => h("span", {}, `/${path.answer[i]}`, path.answer[i] !== answer[i] && h("strong", {}, ` (not ${answer[i]})`));
  const state = (i) => [h("span", {class: "stop"}, nameOf(exercise, path.states[i])), hasStateOutputs(exercise) && output(i)];
  const move = (edge, i) => {
    const wrong = labelsTransitions(exercise) && path.answer[i] !== answer[i];
    return h("li", {},
      h("button", {id: `step-${i}`, class: "small", "aria-pressed": String(i === step), onclick: () => choose(i)},
        stepText(exercise, model, edge), wrong && h("strong", {}, `(not ${answer[i]})`), " →"),
      state(i + 1));
  };
  return h("ol", {class: "path mono", "aria-label": "Its path through your hypothesis"},
    h("li", {}, state(0)), path.edges.slice(0, MOST_STEPS).map(move));
}

// `view` has her `model`, the `path` through it if it has no gaps, the chosen `step` and `choose`,
// and whether the counterexample was to her `own` hypothesis on this page.
export function traceView(exercise, {counterexample, answer}, view) {
  const mended = view.own && view.path && same(view.path.answer, answer);
  const verdict = view.own ? "Not yet. Counterexample: " : "Not yet. Counterexample to the model that you handed in: ";
  return h("div", {class: ["notice stack", mended ? "info" : "warn"]},
    h("p", {}, h("strong", {}, mended ? "You now get the last counterexample right: " : verdict),
      h("b", {id: "counterexample", class: "mono word"}, shownWord(exercise, counterexample))),
    h("p", {class: "row apart verdicts"},
      h("span", {}, "The target: ", shownAnswer(exercise, answer)),
      view.path && h("span", {}, view.own ? "Yours: " : "The hypothesis on this page: ", shownAnswer(exercise, view.path.answer))),
    view.path && steps(exercise, answer, view));
}

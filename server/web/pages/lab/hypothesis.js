// Her hypothesis: its table, its drawing, and equivalence queries.
import {variablesOf} from "../shared/classroom.js";
import {count, fill, h} from "../shared/dom.js";
import {drawModel} from "../shared/draw.js";
import {isObdd, labelsTransitions, run} from "../shared/model.js";
import {firstId, modelOf, nameOf} from "./draft.js";
import {editor} from "./editor.js";
import {traceView} from "./trace.js";

// Rebuilds a part only when what it shows has changed, so that an open menu stays open.
function refiller(element) {
  let shown;
  return (inputs, build) => {
    if (JSON.stringify(inputs) !== shown) fill(element, build());
    shown = JSON.stringify(inputs);
  };
}

export function hypothesisPanel(bench) {
  const {exercise, attempt, work} = bench;
  const [used, missing] = [h("span", {class: "muted small"}), h("span", {class: "muted small"})];
  const [cells, picture] = [h("div", {class: "stack editor"}), h("div", {id: "picture", class: "picture"})];
  const [said, trace] = [h("div", {role: "alert"}), h("div", {id: "trace", role: "status"})];
  const [showCells, showPicture, showTrace] = [cells, picture, trace].map(refiller);
  let [edited, drafts] = [null, 0]; // an equal draft still needs new controls, as they write to it
  let step = null; // of the trace; null for all of it
  const check = async () => {
    const {model, gaps} = modelOf(exercise, work.draft);
    if (gaps) throw new Error(`First fill in the ${gaps === 1 ? "choice" : `${gaps} choices`} marked ?.`);
    if (!attempt.busy) await attempt.check(model);
    step = null;
  };
  const button = h("button", {id: "check", class: "primary", onclick: () => bench.perform(said, check)}, "Is this it?");
  const caption = (id) => (isObdd(exercise) ? id >= firstId(exercise) && nameOf(exercise, id) : work.draft.rows[id].note);
  const show = () => {
    const {model, gaps} = modelOf(exercise, work.draft);
    const {state, equivalence, equivalence_budget: budget} = bench.exercise.attempt;
    const latest = state !== "solved" && attempt.latestCounterexample();
    const path = latest && !gaps && run(model, latest.counterexample);
    const lit = path && step in path.edges ? {states: path.states.slice(step, step + 2), edges: [path.edges[step]]} : path;
    const choose = (chosen) => {
      step = chosen === step ? null : chosen;
      show();
    };
    button.disabled = !bench.open || state !== "open";
    fill(used, `${equivalence} of ${budget} equivalence queries used`);
    fill(missing, gaps ? `${count(gaps, "choice")} still to make.` : "Asks an equivalence query.");
    if (edited !== work.draft) [edited, drafts] = [work.draft, drafts + 1];
    showCells([drafts, work.draft], () => editor(exercise, work.draft, () => bench.changed()));
    showPicture([work.draft, lit], () => drawModel(model, {...lit, caption, variables: variablesOf(exercise)}));
    showTrace([latest, model, step], () => latest && traceView(exercise, latest, {model, path, step, choose}));
  };
  const element = h("section", {id: "hypothesis", class: "card stack"},
    h("div", {class: "row apart"}, h("h2", {}, "Your hypothesis"), used),
    h("div", {class: ["building", labelsTransitions(exercise) && exercise.inputs > 2 && "wide"]}, cells, picture),
    trace, said, h("div", {class: "row"}, button, missing));
  return {element, show};
}

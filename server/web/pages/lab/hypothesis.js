// Her hypothesis: its table, its drawing, and equivalence queries.
import {shownWord, variablesOf} from "../shared/classroom.js";
import {byId, count, fill, h} from "../shared/dom.js";
import {drawModel} from "../shared/draw.js";
import {isObdd, labelsTransitions, run} from "../shared/model.js";
import {firstId, modelOf, nameOf} from "./draft.js";
import {Editor} from "./editor.js";
import {traceView} from "./trace.js";

// Rebuilds a part only when what it shows has changed.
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
  const [said, trace, unsaved] = [h("div", {role: "alert"}), h("div", {id: "trace", role: "status"}), h("div", {id: "unsaved", role: "status"})];
  const [showPicture, showTrace, showUnsaved] = [picture, trace, unsaved].map(refiller);
  const undo = bench.undoButton("undo");
  let editor = null;
  let step = null; // of the trace; null for all of it
  const showVerdict = () => {
    work.checked = attempt.counterexamples().length; // the latest is to this page's hypothesis, and not to a file
    step = null;
    show();
    [trace, byId("counterexample")].forEach((part) => part?.scrollIntoView({block: "nearest"}));
  };
  const check = async () => {
    const {model, gaps} = modelOf(exercise, work.draft);
    if (gaps) throw new Error(`First fill in the ${gaps === 1 ? "choice" : `${gaps} choices`} marked ?.`);
    const refutation = await attempt.check(model);
    if (refutation) throw new Error(`This hypothesis still gets the counterexample ${shownWord(exercise, refutation)} wrong, so no query was spent.`);
    showVerdict();
  };
  const onclick = () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    bench.perform(said, check).finally(() => button.removeAttribute("aria-busy"));
  };
  const button = h("button", {id: "check", class: "primary", onclick}, "Is this it?");
  const caption = (id) => (isObdd(exercise) ? id >= firstId(exercise) && nameOf(exercise, id) : work.draft.rows[id].note);
  const show = () => {
    const {model, gaps} = modelOf(exercise, work.draft);
    const {state, equivalence, equivalence_budget: budget} = bench.exercise.attempt;
    const latest = state !== "solved" && attempt.counterexamples().pop();
    const own = work.checked === attempt.counterexamples().length;
    const path = latest && !gaps && run(model, latest.counterexample);
    const lit = path && step in path.edges ? {states: path.states.slice(step, step + 2), edges: [path.edges[step]]} : path;
    const choose = (chosen) => {
      step = chosen === step ? null : chosen;
      show();
    };
    button.disabled = !bench.open || state !== "open";
    fill(used, `${equivalence} of ${budget} equivalence queries used`);
    fill(missing, gaps ? `${count(gaps, "choice")} still to make.` : "Asks an equivalence query.");
    if (editor?.fits(work.draft)) editor.update();
    else fill(cells, (editor = new Editor(exercise, work.draft, () => bench.changed())).view());
    undo.show();
    showUnsaved(bench.notebook.trouble, () => bench.notebook.trouble &&
      h("p", {class: "notice warn"}, `Your latest changes are only on this device. ${bench.notebook.trouble}`));
    showPicture([work.draft, lit], () => drawModel(model, {...lit, caption, variables: variablesOf(exercise)}));
    showTrace([latest, model, step, own], () => latest && traceView(exercise, latest, {model, path, step, choose, own}));
  };
  const element = h("section", {id: "hypothesis", class: "card stack"},
    h("div", {class: "row apart"}, h("h2", {}, "Your hypothesis"), used),
    h("div", {class: ["building", labelsTransitions(exercise) && exercise.inputs > 2 && "wide"]}, cells, picture),
    trace, said, unsaved, h("div", {class: "row apart"}, h("div", {class: "row"}, button, missing), undo.element));
  return {element, show};
}

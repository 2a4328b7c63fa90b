// A contest's rules and scoring in words, as its file defines them.
import {foldingTable, numberText} from "../board/format.js";
import {count, h} from "../shared/dom.js";

const KINDS = {dfa: "DFA", mealy: "Mealy machine", moore: "Moore machine", obdd: "OBDD"};
const TIE_BREAKS = {
  finished: "more finished tasks", membership: "fewer queries", equivalence: "fewer equivalence queries",
  symbols: "fewer symbols", cost: "lower cost", time: "the earlier last result",
};

function amountText(amount) {
  if (typeof amount === "number") return numberText(amount);
  return amount === "baseline" ? amount : `${amount.baseline} × baseline`;
}

// Of a cell, a task or an attempt. A budget that is the cost's too is only ever met as cost.
export function budgetText({budget, cost_budget: cost}) {
  const [queries, costs] = [budget, cost].map((amount) => amount !== null && amountText(amount));
  return [queries !== costs && queries, costs && `cost ${costs}`].filter(Boolean).join(", ") || "no limit";
}

function equivalenceText({equivalence}) {
  if (typeof equivalence === "number") return numberText(equivalence);
  return equivalence ? "yes" : "no";
}

const values = (cells, describe) => [...new Set(cells.map(describe))].filter((value) => value !== null).join(", ") || "–";

// A category is one row, as its cells differ only along its grid.
function categoryRow([name, cells], phases) {
  const [cell] = cells;
  const notes = [cell.shared && "same targets for all", cell.prefix_labels && "labels of prefixes",
    cell.equivalence && cell.counterexamples && `${cell.counterexamples} counterexamples`, cell.scoring === "queries" && `an equivalence query adds ${cell.equivalence_cost}`];
  return h("tr", {}, h("th", {scope: "row"}, name), [
    values(phases.filter((phase) => phase.cells.includes(cell.name)), (phase) => phase.name),
    values(cells, ({kind}) => KINDS[kind] ?? kind), values(cells, (each) => each.size_bound), values(cells, (each) => each.inputs),
    cells.length > 1 ? `${count(cells.length, "cell")} of ${cell.targets}` : cell.targets, cell.attempts, budgetText(cell), equivalenceText(cell),
    cell.scoring, cell.weight,
  ].map((text) => h("td", {}, text)), h("td", {class: "muted small"}, notes.filter(Boolean).join("; ")));
}

export function drawCategories({cells, phases}) {
  const headings = ["Category", "Phase", "Target", "Size at most", "Inputs", "Tasks", "Attempts", "Budget", "Equivalence", "Scored by", "Weight"];
  return foldingTable("Categories", [...headings, h("td")],
    [...Map.groupBy(cells, ({category}) => category)].map((category) => categoryRow(category, phases)));
}

export function drawScoring({cells, tie_breaks: ties}) {
  const any = (test) => cells.some(test);
  return h("ul", {}, [
    any(({scoring}) => scoring === "accuracy") && "By accuracy, a task scores the percentage of test words that your submission gets right.",
    any(({scoring}) => scoring === "queries") && "By queries, an exact result scores 100 × the least spending of any ranked team ÷ your spending.",
    any(({attempts}) => attempts > 1) && "Each attempt has a new target, and your best one counts.",
    "A task with no result scores 0. A cell scores the mean of its tasks, and a team the weighted mean of the cells.",
    ties.length ? `Ties go to ${ties.map((rule) => TIE_BREAKS[rule]).join(", then ")}.` : "Teams with the same score share a place.",
    any((cell) => budgetText(cell).includes("baseline")) && "A “baseline” budget is what the baseline learner spends on that very target to pass 70%.",
    any((cell) => cell.cost_budget !== null) && "Cost is resets plus input symbols.",
  ].filter(Boolean).map((text) => h("li", {}, text)));
}

// An observation table: the rows of S, and then their extensions by one letter.
import {badge, h, scrollBox} from "../shared/dom.js";
import {heading, legend, star} from "./steps.js";

const MOST_CELLS = 4000;

const contentOf = (row) => JSON.stringify(row.cells);

// Rows are compared only when they are full; until then they could still come to differ.
function stateOf(row, step, states) {
  if (row.cells.length < step.columns.length) return null;
  return states.has(contentOf(row)) ? states.get(contentOf(row)) : badge("bad", "no match in S");
}

function drawRow(row, step, filledBefore, states, group) {
  const cell = (_, i) => h("td", {class: i >= row.cells.length ? "unasked" : i >= (filledBefore.get(row.word) ?? 0) && "fresh"}, row.cells[i] ?? "?");
  return h("tr", {}, group,
    h("th", {scope: "row", class: row.new && "fresh"}, row.word, row.new && star()),
    step.columns.map(cell), h("td", {class: "like"}, stateOf(row, step, states)));
}

export function drawTable(step, before) {
  const filledBefore = new Map(before?.rows?.map((row) => [row.word, row.cells.length]));
  const [inS, below] = [true, false].map((wanted) => step.rows.filter((row) => row.in_s === wanted));
  const states = new Map([...inS].reverse().map((row) => [contentOf(row), row.word]));
  const most = Math.floor(MOST_CELLS / step.columns.length / 2);
  const group = (name, rows) => h("tbody", {}, rows.slice(0, most).map((row, i) => drawRow(row, step, filledBefore, states,
    !i && h("th", {class: "part", scope: "rowgroup", rowspan: Math.min(most, rows.length)}, name))));
  return [
    heading("Observation table", badge("plain", `${step.rows.length} × ${step.columns.length}`)),
    scrollBox("Observation table",
      h("table", {class: "observations"},
        h("thead", {}, h("tr", {}, h("td", {}), h("th", {class: "part", scope: "col"}, "E →"),
          step.columns.map((column) => h("th", {scope: "col", class: column.new && "fresh"}, column.word, column.new && star())),
          h("th", {scope: "col", class: "like"}, "Same row as"))),
        group("S", inS), group("S·A", below))),
    legend([star(), "new row or column"], [h("span", {class: "fresh sample"}, "1"), "just filled"], [h("span", {class: "mono"}, "?"), "not yet asked"],
      Math.max(inS.length, below.length) > most && ["…", `each part shows its first ${most} rows`]),
  ];
}
